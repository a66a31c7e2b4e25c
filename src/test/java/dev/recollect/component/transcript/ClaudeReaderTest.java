package dev.recollect.component.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.RecalledText;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.base.model.Turn.CommitMade;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ClaudeReaderTest {
  @TempDir Path folder;

  static ClaudeLog inputsOfEveryKind() {
    return new ClaudeLog()
        .raw("{\"type\":\"worktree-state\",\"worktreeSession\":{\"originalCwd\":\"/origin\"}}")
        .message("user", "Caveat: local commands", Map.of("isMeta", true))
        .user("<command-name>/model</command-name><command-args>opus</command-args>")
        .user("<local-command-stdout>Set model</local-command-stdout>")
        .user(
            "<ide_selection>int x;</ide_selection>Why <b>café</b> 🙂?<system-reminder>no</system-reminder>")
        .says("Because.")
        .user("[Request interrupted by user]")
        .user("<task-notification>done</task-notification>")
        .message("user", "A job ended", Map.of("origin", Map.of("kind", "task-notification")))
        .says("The job ended.")
        .raw("{\"type\":\"custom-title\",\"customTitle\":\"Mine\"}")
        .raw("{\"type\":\"novelty\"}")
        .user(
            "<command-message>review</command-message><command-name>/review</command-name><command-args>the cart</command-args>")
        .message("user", "You are a reviewer", Map.of("isMeta", true))
        .bash("make", "ok", false)
        .raw("{\"type\":\"ai-title\",\"aiTitle\":\"Generated\"}")
        .add(
            "attachment",
            Map.of(
                "attachment",
                Map.of(
                    "type", "queued_command", "commandMode", "prompt", "prompt", "and the till")))
        .raw("{broken")
        .says("Both are fine.")
        .user("<bash-input>git status</bash-input>")
        .user("<bash-stdout>clean</bash-stdout><bash-stderr></bash-stderr>")
        .raw("{\"type\":\"user\",\"message\":{\"content\":\"no time or place\"}}");
  }

  private Logs.Read read(ClaudeLog log) throws IOException {
    return log.read(folder.resolve("s1.jsonl"));
  }

  @Test
  void turnKeepsItsWorkButNotWhatWasRead() throws IOException {
    ClaudeLog log =
        new ClaudeLog()
            .user("Fix the mount")
            .says("Looking.")
            .tool("Read", Map.of("file_path", "/shop/a"), "file contents", false)
            .bash("make test", "Exit code 2\n\033[31mno volume\033[0m", true)
            .tool(
                "Edit",
                Map.of(
                    "file_path", "/shop/a", "old_string", "same\nold", "new_string", "same\nnew"),
                "ok",
                false)
            .tool(
                "Write",
                Map.of("file_path", "/shop/b", "content", "x"),
                "<tool_use_error>Not read yet</tool_use_error>",
                true)
            .bash("rm -r data", "The user doesn't want to proceed with this tool use.", true)
            .bash("git commit -am 'Mount it'", "[main 1a2b3c4] Mount it", false)
            .says("Done.");

    assertThat(read(log).only())
        .isEqualTo(
            new Turn(
                ItemId.of(SourceType.AGENT_TURN, "claude", Logs.uuid("record 0")),
                Agent.CLAUDE,
                "s1",
                null,
                0,
                ClaudeLog.START,
                ClaudeLog.START.plusSeconds(14),
                new Turn.Place("/shop", "main", null, null),
                "Fix the mount",
                null,
                List.of(
                    new Remark(Remark.Voice.AGENT, 0, "Looking."),
                    new Remark(Remark.Voice.AGENT, 5, "Done.")),
                List.of(
                    new Step.Command("make test", Status.FAILED, 2, "no volume"),
                    new Step.Edit(
                        "/shop/a",
                        LineHashes.of("new"),
                        LineHashes.of("old"),
                        new Step.Hunk("old", "new")),
                    new Step.Failure("Write", "Not read yet"),
                    new Step.Command("rm -r data", Status.UNKNOWN, null, ""),
                    new Step.Command(
                        "git commit -am 'Mount it'",
                        Status.PASSED,
                        null,
                        "[main 1a2b3c4] Mount it")),
                List.of(new CommitMade("1a2b3c4", "Mount it")),
                false));
  }

  @Test
  void onlyInputFromAPersonOpensATurn() throws IOException {
    Logs.Read read = read(inputsOfEveryKind());

    assertThat(read.turns())
        .extracting(Turn::position, Turn::prompt, Turn::answer)
        .containsExactly(
            tuple(0, "Why <b>café</b> 🙂?", "Because.\n\nThe job ended."),
            tuple(1, "/review the cart", ""),
            tuple(2, "and the till", "Both are fine."),
            tuple(3, null, ""),
            tuple(4, "no time or place", ""));
    assertThat(read.turns().get(3).steps())
        .containsExactly(new Step.Command("git status", Status.UNKNOWN, null, "clean"));
    assertThat(read.turns().getLast().place())
        .isEqualTo(new Turn.Place("/shop", "main", null, "/origin"));
    assertThat(read.turns().getLast().time()).isEqualTo(read.turns().get(3).endTime());
    assertThat(read.result().titles()).containsExactly(new SessionTitle("s1", "Mine"));
    assertThat(read.result().skipped())
        .isEqualTo(Map.of("invalid JSON", 1, "unknown record type 'novelty'", 1));
  }

  @Test
  void recalledTextIsDropped() throws IOException {
    ClaudeLog log =
        new ClaudeLog()
            .user("<recollect-context hits=\"1\">quokka</recollect-context>What now?")
            .tool("mcp__recollect__recall", Map.of(), "quokka", true)
            .bash("cd /x && ./recollect search mount | head", "quokka", false)
            .bash("./alias.sh", RecalledText.HEADER + "quokka", false);

    Turn turn = read(log).only();

    assertThat(turn.prompt()).isEqualTo("What now?");
    assertThat(turn.steps()).hasSize(2);
    assertThat(turn.toString()).doesNotContain("quokka");
  }

  @Test
  void theLogsOwnAccountOfAnEditOrCommitWins() throws IOException {
    ClaudeLog log =
        new ClaudeLog()
            .user("Save")
            .tool(
                "Write",
                Map.of("file_path", "a", "content", "kept\nnew"),
                "ok",
                false,
                Map.of(
                    "structuredPatch", List.of(Map.of("lines", List.of(" kept", "-old", "+new")))))
            .tool(
                "Bash",
                Map.of("command", "git commit -qm Save"),
                "",
                false,
                Map.of("gitOperation", Map.of("commit", Map.of("sha", "abcdef12"))));

    Turn turn = read(log).only();

    assertThat(turn.steps().getFirst())
        .isEqualTo(
            new Step.Edit(
                "a", LineHashes.of("new"), LineHashes.of("old"), new Step.Hunk("old", "new")));
    assertThat(turn.commitsMade()).containsExactly(new CommitMade("abcdef12", "Save"));
  }

  @Test
  void continuedConversationIsATurnWithoutAPrompt() throws IOException {
    ClaudeLog log =
        new ClaudeLog()
            .message("user", "Summary", Map.of("isCompactSummary", true))
            .says("Going on.");

    assertThat(read(log).only())
        .extracting(Turn::prompt, Turn::answer, Turn::compacted)
        .containsExactly(null, "Going on.", true);
  }

  @Test
  void subagentFileHasABriefAndWarmupsAreDropped() throws IOException {
    Path file = folder.resolve("s1/subagents/agent-a1.jsonl");

    assertThat(new ClaudeLog().user("Count files").says("Three.").read(file).only())
        .extracting(Turn::session, Turn::subagent, Turn::prompt, Turn::brief)
        .containsExactly("s1", "a1", null, "Count files");
    assertThat(new ClaudeLog().user("Warmup").says("Ready.").read(file).turns()).isEmpty();
  }

  @Test
  void interleavedInlineSubagentsAreToldApart() throws IOException {
    ClaudeLog log =
        new ClaudeLog()
            .user("Survey")
            .message("user", "Left", Map.of("isSidechain", true, "uuid", "l"))
            .message("user", "Right", Map.of("isSidechain", true, "uuid", "r"))
            .message("assistant", "Left done", Map.of("isSidechain", true, "parentUuid", "l"))
            .message("assistant", "Right done", Map.of("isSidechain", true, "parentUuid", "r"))
            .says("Surveyed.");

    assertThat(read(log).turns())
        .extracting(Turn::subagent, Turn::prompt, Turn::brief, Turn::answer)
        .containsExactly(
            tuple(null, "Survey", null, "Surveyed."),
            tuple("l", null, "Left", "Left done"),
            tuple("r", null, "Right", "Right done"));
  }

  @Test
  void forksShareIdsButShortIdsDoNotCollide() throws IOException {
    assertThat(read(new ClaudeLog("fork").user("Hi")).only().id())
        .isEqualTo(read(new ClaudeLog().user("Hi")).only().id());
    assertThat(read(new ClaudeLog("other").message("user", "Hi", Map.of("uuid", "u1"))).only().id())
        .isNotEqualTo(
            read(new ClaudeLog().message("user", "Hi", Map.of("uuid", "u1"))).only().id());
  }

  @Test
  void summaryIsATitleOnlyIfItsLeafIsInTheFile() throws IOException {
    ClaudeLog log =
        new ClaudeLog()
            .add("summary", Map.of("summary", "Ours", "leafUuid", "here"))
            .message("user", "Hi", Map.of("uuid", "here"))
            .add("summary", Map.of("summary", "Theirs", "leafUuid", "elsewhere"));

    assertThat(read(log).result().titles()).containsExactly(new SessionTitle("s1", "Ours"));
  }
}
