package dev.recollect.component.agent.aider;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What Aider's prompts, answers and notices mean. Only a conversation's start has a time. */
final class AiderTurns {
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
  private static final Pattern COMMAND = Pattern.compile("(?s)(?:!|/run |/test |/(?=git ))(.+)");
  private static final Pattern COMMIT = Pattern.compile("(?s)Commit ([0-9a-f]{7,40}) .*");
  private static final Pattern OUTPUT_ADDED =
      Pattern.compile("Added \\d+ lines? of output to the chat\\.");
  private static final Pattern EDIT_FAILED =
      Pattern.compile("# \\d+ SEARCH/REPLACE blocks? failed|UnifiedDiffNo");
  private static final String APPLIED = "Applied edit to ";
  private static final String RUNNING = "Running ";
  private static final String REASONING = "thinking-content-7bbeb8e1441453ad999a0bbba8a46d4b";

  private final TurnCollector turns;
  private final Turn.Place place;

  /** An answer waits for the notices after it, which say which of its edits were made. */
  private final List<String> notices = new ArrayList<>();

  private String answer = "";
  private String started = "";
  private @Nullable TurnContext turnContext;
  private int prompts;
  private @Nullable String runningTest;

  AiderTurns(TurnCollector turns, @Nullable String folder) {
    this.turns = turns;
    this.place = new Turn.Place(folder, null, null, null);
  }

  void start(String localTime) {
    end();
    started = localTime.replaceAll("\\D", "");
    turnContext = null;
    prompts = 0;
    try {
      Instant time =
          LocalDateTime.parse(localTime, TIME).atZone(ZoneId.systemDefault()).toInstant();
      turns.at(new RecordValue(time.toString()));
    } catch (DateTimeException _) {
      turns.skip("start without a time");
    }
  }

  void prompt(String text) {
    // In architect mode, one model's answer is logged again as the prompt of the next.
    boolean isHandedOn = Texts.oneLine(text).equals(Texts.oneLine(answer));
    end();
    if (isHandedOn || text.equals("<blank>")) {
      return;
    }
    if (turnContext == null) {
      // The first prompt tells apart conversations of one second, also after their project moves.
      turnContext =
          new TurnContext("%s-%08x".formatted(started, (int) Hashes.of(text)), null, place);
    }
    TurnBuilder draft =
        turns.open("%s prompt %d".formatted(turnContext.session(), prompts++), turnContext);
    Matcher command = COMMAND.matcher(text);
    runningTest = text.startsWith("/test ") ? draft.tools().newId() : null;
    if (command.matches()) {
      draft.tools().startCommand(draft.tools().newId(), command.group(1).strip());
    } else {
      draft.ask(InjectedText.withoutRecalled(text).strip());
      // A command that leads to an answer, such as /ask, is logged again without its name.
      if (text.startsWith("/")) {
        draft.doubt();
      }
    }
  }

  void answer(String text) {
    end();
    answer = InjectedText.without(text, REASONING);
  }

  void notice(String text) {
    notices.add(text);
  }

  /** Hands on the waiting answer, and what came of it. */
  void end() {
    TurnBuilder draft = turns.peek();
    if (draft != null && turnContext != null) {
      List<String> edited =
          notices.stream()
              .filter(notice -> notice.startsWith(APPLIED))
              .map(notice -> notice.substring(APPLIED.length()))
              .toList();
      AiderAnswer parts = AiderAnswer.of(answer, edited);
      draft.say(parts.words());
      boolean hasEdited = false;
      for (String notice : notices) {
        hasEdited |= notice.startsWith(APPLIED);
        note(draft.tools(), notice, parts, hasEdited);
      }
    }
    answer = "";
    notices.clear();
  }

  private void note(ToolCalls tools, String notice, AiderAnswer parts, boolean hasEdited) {
    String id = tools.newId();
    Matcher commit = COMMIT.matcher(notice);
    if (notice.startsWith(APPLIED)) {
      tools.startEdits(id, "edit", parts.editsOf(notice.substring(APPLIED.length())));
      tools.finish(id, Status.PASSED, null, () -> "");
    } else if (hasEdited && commit.matches()) {
      // A commit before the edits holds the user's own changes.
      tools.startOther(id, "commit");
      tools.confirmCommit(id, commit.group(1));
    } else if (notice.startsWith(RUNNING)) {
      tools.startCommand(id, notice.substring(RUNNING.length()));
    } else if (runningTest != null && OUTPUT_ADDED.matcher(notice).matches()) {
      // The output of /test goes to the model only if it failed.
      tools.finish(runningTest, Status.FAILED, null, () -> "");
    } else if (EDIT_FAILED.matcher(notice).lookingAt()) {
      tools.fail(id, "edit", Texts.firstLine(notice));
    } else if (notice.startsWith("litellm.")) {
      tools.fail(id, "api", notice);
    }
  }
}
