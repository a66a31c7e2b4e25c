package dev.recollect.feature.where;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.SourceType;
import dev.recollect.feature.injection.AgentSession;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.WithHome;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class WhereTest extends WithHome {
  private static final String TASK = "Add jitter when a failed upload is retried";

  @BeforeEach
  void work() {
    shop.write("tax.py", "def tax(total):\n    return total / 5\n")
        .write("limits.ini", "most = 2\n")
        .commit("Add tax");
    shop.write("upload.py", "def retry_upload(failed):\n    return upload(failed)\n")
        .write("limits.ini", "most = 3\n")
        .write("gone.py", "x = 1\n")
        .commit("Retry a failed upload");
    shop.git("rm", "-q", "gone.py");
    shop.commit("Tidy");
    talk("old").asks("Retry a failed upload").writes("upload.py", "x = 1").answers("Done.").save();
    home.indexIn(shop.root());
  }

  @Test
  void codeAndHistoryNameFilesThatStillExist() {
    List<Where.File> files = where(TASK);
    assertThat(files)
        .extracting(Where.File::path)
        .containsExactly("upload.py", "limits.ini", "tax.py");
    assertThat(files.getFirst().evidence())
        .extracting(Hit::sourceType)
        .containsExactly(SourceType.CODE, SourceType.COMMIT, SourceType.AGENT_TURN);
    assertThat(files.get(1).reasons())
        .contains("similar commits changed it", "commits changed it with the best files");
    assertThat(where(TASK + ", as tax.py does").getFirst().path()).isEqualTo("tax.py");
  }

  @Test
  void onlyAFirstPromptThatAsksForAChangeHereIsGivenFiles() {
    assertThat(ask("new", TASK)).contains("the files that this touches: upload.py");
    assertThat(
            List.of(
                ask("new", TASK),
                ask("question", "Why do we add a retry to a failed upload?"),
                ask("elsewhere", "Add a recipe for plum cake with cinnamon")))
        .noneMatch(said -> said.contains("the files"));
  }

  @Test
  void badRequestsNameTheirCause() {
    assertThatThrownBy(() -> where(" ")).hasMessageContaining("the task is empty");
    assertThatThrownBy(() -> home.run(home.caller(), new Where.Request(TASK, 5)))
        .hasMessageContaining("not in a git repository");
  }

  private List<Where.File> where(String task) {
    return home.run(home.callerIn(shop.root()), new Where.Request(task, null)).files();
  }

  private String ask(String session, String prompt) {
    return home.run(
            home.callerIn(shop.root()),
            new Hooks.Prompt(new AgentSession(Agent.CLAUDE, session), prompt))
        .text();
  }
}
