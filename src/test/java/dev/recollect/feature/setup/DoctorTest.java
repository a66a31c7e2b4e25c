package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.testing.Product;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DoctorTest extends WithHome {
  private static final Path LAUNCHER = Path.of("/opt/recollect");

  private Doctor.Report examine(boolean fix) {
    return home.run(home.caller(), new Doctor.Request(LAUNCHER, 1L, fix));
  }

  @BeforeEach
  void hideThisMachinesAgents() {
    home.set("PATH", "/usr/bin:/bin");
  }

  @Test
  void brokenWiringIsFoundAndMendedButNoNewAgentIsWired() throws IOException {
    new Wiring(home.caller().environment(), LAUNCHER)
        .install(new Wiring.Request(List.of(Agent.CODEX), null, false, Wiring.Others.LEAVE));
    Files.createDirectories(home.path().resolve(".gemini"));
    assertThat(examine(false).failures()).isZero();
    Files.delete(home.path().resolve(".codex/hooks.json"));
    assertThat(examine(false).checks())
        .filteredOn(check -> check.status() == Doctor.Health.FAILED)
        .singleElement()
        .matches(
            check -> check.detail().contains("hooks.json") && check.remedy().contains("--fix"));
    assertThat(examine(true).failures()).isZero();
    assertThat(home.path().resolve(".gemini")).isEmptyDirectory();
  }

  @Test
  void aGitThatIsTooOldIsNamed(@TempDir Path scratch) throws IOException {
    assertThat(examine(false).checks()).extracting(Doctor.Check::name).doesNotContain("git");
    Path git = Files.writeString(scratch.resolve("git"), "#!/bin/sh\necho git version 2.30.2\n");
    assertThat(git.toFile().setExecutable(true)).isTrue();
    try (Product user = new Product(scratch).set("RECOLLECT_DAEMON", "off")) {
      user.set("PATH", scratch + ":/usr/bin:/bin");
      assertThat(user.call("doctor").out()).contains("install git 2.31 or later");
    }
  }

  @Test
  void skippedRecordsAndRecentHookErrorsAreReported() throws IOException {
    Path log = home.path().resolve(".copilot/session-state/a/events.jsonl");
    TextFiles.write(log, "{\"type\":\"novel\"}\n".getBytes(UTF_8));
    TextFiles.write(
        HookErrors.file(home.caller().environment()),
        ("2020-01-01T00:00:00Z long ago\n" + Instant.now() + " prompt: too slow\n")
            .getBytes(UTF_8));
    assertThat(examine(true).checks())
        .extracting(Doctor.Check::detail)
        .contains("copilot: unknown record type 'novel' (1), as in " + log)
        .anyMatch(detail -> detail.startsWith("1 error in") && detail.endsWith("too slow"));
  }

  @Test
  void aFileThatTheBackgroundCannotIndexIsReportedWithARemedy() throws IOException {
    Path file = home.dataHome().resolve("knowledge/global/FINDINGS.md");
    Files.createDirectories(file.getParent());
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Store.LARGEST_FILE + 1);
    }
    home.search("anything");
    assertThat(examine(false).checks())
        .filteredOn(check -> check.detail().startsWith("indexing written knowledge failed"))
        .singleElement()
        .matches(
            check ->
                check.detail().contains("FINDINGS.md is larger than 32 MB")
                    && check.remedy().startsWith("mend the file"));
  }
}
