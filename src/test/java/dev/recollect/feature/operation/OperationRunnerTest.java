package dev.recollect.feature.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Json;
import dev.recollect.host.daemon.AccessMode;
import dev.recollect.host.daemon.LazyServices;
import dev.recollect.testing.WithHome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

final class OperationRunnerTest extends WithHome {
  private static final String TOKEN = "ghp_" + "a1B2c3D4e5".repeat(4).substring(0, 36);

  record Row(String text, @Nullable JsonNode json) {}

  record Exact(String text) implements Verbatim {}

  record Result(List<Row> rows, Map<String, Optional<String>> named, Exact exact) {}

  record Echo(Row row) implements Operation<Result> {
    @Override
    public Result run(OperationContext context) {
      context.caller().feedback().notice("saw " + row.text());
      if (row.json() == null) {
        throw new UsageException("cannot use " + row.text());
      }
      return new Result(
          List.of(row), Map.of("key", Optional.of(row.text())), new Exact(row.text()));
    }
  }

  record Change(boolean dryRun) implements Operation<String>, Operation.Write {
    @Override
    public String run(OperationContext context) {
      return "ran";
    }

    @Override
    public boolean writes() {
      return !dryRun;
    }
  }

  @Test
  void aResultIsMaskedAtEveryDepthUnlessItIsVerbatim() {
    Result result =
        home.run(
            home.caller(),
            new Echo(new Row(TOKEN, Json.MAPPER.valueToTree(Map.of("a", List.of(TOKEN))))));

    assertThat(result.rows().toString()).doesNotContain(TOKEN).contains("REDACTED");
    assertThat(result.named().get("key").orElseThrow()).startsWith("«REDACTED");
    assertThat(result.exact().text()).isEqualTo(TOKEN);
    assertThat(home.takeNotices()).singleElement().asString().startsWith("saw «REDACTED");
  }

  @Test
  void anErrorIsMaskedAndKeepsItsType() {
    assertThatThrownBy(() -> home.run(home.caller(), new Echo(new Row(TOKEN, null))))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith("cannot use «REDACTED");
  }

  @Test
  void aNestedTextHasALimitToo() {
    assertThatThrownBy(
            () -> home.run(home.caller(), new Echo(new Row("x".repeat(1_000_001), null))))
        .hasMessage("text has 1,000,001 characters; the limit is 1,000,000");
  }

  @Test
  void aWriteIsRefusedInAReadOnlyHomeButItsDryRunIsNot() {
    OperationRunner runner =
        new OperationRunner(new LazyServices(home.dataHome(), () -> AccessMode.READ_ONLY));

    assertThatThrownBy(() -> runner.run(home.caller(), new Change(false)))
        .hasMessageContaining("can only be read from here");
    assertThat(runner.run(home.caller(), new Change(true))).isEqualTo("ran");
  }
}
