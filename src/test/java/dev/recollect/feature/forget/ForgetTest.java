package dev.recollect.feature.forget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.forget.Forget.Target;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Indexer.Flag;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ForgetTest extends WithHome {
  private static final String SECRET = "xq7numbatz";

  private Forget.Result forget(Target target) {
    return home.run(home.caller(), new ForgetOperation(target, false));
  }

  @Test
  void leavesNoByteBehind() throws IOException {

    TestConversation others = talk("others");
    IntStream.range(0, 300).forEach(i -> others.asks("question " + i).answers("answer ".repeat(i)));
    others.save();
    TestConversation talk =
        talk("s").asks("the " + SECRET + " sheet").titled("On " + SECRET).save();
    shop.write("a.py", "print('" + SECRET + "')").commit("Mention " + SECRET);
    home.indexIn(shop.root());
    talk.fails("cat", SECRET).answers("an earlier version is overwritten").save();
    home.indexIn(shop.root());
    assertThat(home.filesHolding(SECRET))
        .anyMatch(file -> file.startsWith("index"))
        .anyMatch(file -> file.toString().startsWith("archive.db"));

    Forget.Result result = forget(new Target.Match(SECRET.toUpperCase(Locale.ROOT)));

    assertThat(result.documents()).isEqualTo(Map.of("agent_turn", 1, "code", 1, "commit", 1));
    assertThat(home.filesHolding(SECRET)).isEmpty();
    home.indexIn(shop.root(), Flag.REINDEX);
    assertThat(home.filesHolding(SECRET)).isEmpty();
    assertThat(prompts()).hasSize(300);
  }

  @Test
  void forkDoesNotBringItBackButNewWorkIsKept() throws IOException {
    TestConversation talk = talk("session-one").asks(SECRET).save();
    assertThat(forget(new Target.Session("session-o")).total()).isEqualTo(1);

    Files.writeString(
        talk("fork").file(), Files.readString(talk.file()).replace("session-one", "fork"));
    talk.asks("later work").save();
    home.index();

    assertThat(prompts()).containsExactly("later work");
  }

  @Test
  void repositoryGoesWithItsNameAndComesBackOnlyOnRequest() throws IOException {
    TestRepo client = TestRepo.at(home.path().resolve(SECRET)).write(SECRET + ".py", "a = 1");
    client.commit("Add");
    new TestConversation(home.path(), "s", client.root()).asks("for the client").save();
    talk("other").asks("for the shop").save();
    home.indexIn(client.root());

    assertThat(forget(new Target.Repo(SECRET)).total()).isEqualTo(4);
    home.index(Flag.REINDEX);

    assertThat(home.filesHolding(SECRET)).isEmpty();
    assertThat(prompts()).containsExactly("for the shop");
    assertThat(home.indexIn(client.root()))
        .extracting(Indexer.Report::code, Indexer.Report::commits)
        .containsExactly(0, 0);
    assertThat(home.indexIn(client.root(), Flag.INCLUDE_FORGOTTEN))
        .extracting(Indexer.Report::turns, Indexer.Report::code, Indexer.Report::commits)
        .containsExactly(1, 1, 2);
  }

  @Test
  void dryRunChangesNothingAndAgeSparesCode() throws IOException {
    talk("old").at(Instant.parse("2020-01-01T00:00:00Z")).asks("old").save();
    talk("new").asks("new").save();
    shop.write("a.py", "a = 1").commit("Add");
    Files.setLastModifiedTime(shop.root().resolve("a.py"), FileTime.fromMillis(0));
    home.indexIn(shop.root());
    Target target = new Target.Before(Instant.parse("2021-01-01T00:00:00Z"));

    assertThat(home.run(home.caller(), new ForgetOperation(target, true)).documents())
        .isEqualTo(Map.of("agent_turn", 1));
    assertThat(prompts()).containsExactly("old", "new");
    forget(target);
    assertThat(prompts()).containsExactly("new");

    forget(new Target.Everything());
    assertThat(home.stored(null)).isEmpty();
  }
}
