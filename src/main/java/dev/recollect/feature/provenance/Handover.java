package dev.recollect.feature.provenance;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What another agent needs to take over a conversation. Every part is quoted from it, never made
 * up.
 *
 * @param resume the shell command that reopens it in its own agent
 * @param latestRequest null when that is the goal itself
 * @param files the most recently edited first
 */
public record Handover(
    String resume,
    String goal,
    @Nullable String latestRequest,
    List<String> decisions,
    List<String> files,
    @Nullable LastError lastError,
    @Nullable String nextStep) {
  private static final int LONGEST_REQUEST = 400;
  private static final int LONGEST_SENTENCE = 240;
  private static final int MOST_DECISIONS = 5;
  private static final int MOST_FILES = 15;

  /** "Yes" and "go on" state no goal. */
  private static final int SHORTEST_REQUEST = 16;

  private static final Pattern CODE_BLOCK = Pattern.compile("(?s)```.*?(?:```|$)");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<=[.!?])\\s++(?=\\p{Lu})|(?<=[。！？])|(?<!:)\\R++");
  private static final Pattern DECISION =
      Pattern.compile(
          "(?i)\\b(?:decided|decision:|chose|opted|going with|went with|settled on|switched to|instead of|rather than|let's (?:use|keep|go with)|we(?:'ll| will) (?:use|keep))");

  /** An agent saying what it is looking at, which has decided nothing yet. */
  private static final Pattern NARRATION =
      Pattern.compile(
          "(?i)(?:I(?:['’]m| am|['’]ll)|let me)(?: now| first)? (?:check|look|read|review|inspect|verify|run)");

  private static final Pattern NEXT =
      Pattern.compile(
          "(?i)^\\W*+next\\b|\\b(?:next steps?|remaining|remains to|to-?do:|still needs?|left to do|not yet|want me to|shall I|should I|would you like)\\b");
  private static final Pattern NEXT_LABEL =
      Pattern.compile("(?i)^\\W*+next(?: steps?)?\\**:\\**\\s+(?=\\S)");

  /** {@code resolved} says that the same command passed later. */
  public record LastError(String command, String error, boolean resolved) {}

  /** Empty when none of the conversation is stored. */
  public static Optional<Handover> of(Archive archive, Agent agent, String session) {
    List<Turn> turns = new ArrayList<>();
    archive.scan(
        ItemSelection.ALL.inSession(session),
        stored -> {
          if (stored.item() instanceof Turn turn && turn.agent() == agent) {
            turns.add(turn);
          }
        });
    return turns.isEmpty() ? Optional.empty() : Optional.of(of(archive, turns));
  }

  /** The parts, a line each, not yet quoted for display. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    if (!goal.isEmpty()) {
      lines.add("Goal: " + goal);
    }
    if (latestRequest != null) {
      lines.add("Latest request: " + latestRequest);
    }
    decisions.forEach(decision -> lines.add("Decision: " + decision));
    if (!files.isEmpty()) {
      lines.add("Files: " + String.join(", ", files));
    }
    if (lastError != null) {
      lines.add(
          "Last error (%s): `%s`: %s"
              .formatted(
                  lastError.resolved() ? "passed later" : "still open",
                  lastError.command(),
                  lastError.error()));
    }
    if (nextStep != null) {
      lines.add("Next step: " + nextStep);
    }
    return lines;
  }

  private static Handover of(Archive archive, List<Turn> all) {
    List<Turn> main = all.stream().filter(turn -> turn.subagent() == null).toList();
    List<Turn> turns = main.isEmpty() ? all : main;
    List<String> requests =
        turns.stream()
            .map(Turn::question)
            .filter(text -> text.length() >= SHORTEST_REQUEST)
            .map(text -> Texts.cut(Texts.oneLine(text), LONGEST_REQUEST))
            .toList();
    List<String> decisions =
        turns.reversed().stream()
            .flatMap(turn -> sentences(turn.question() + "\n" + turn.answer()).reversed().stream())
            .filter(Handover::isDecision)
            .distinct()
            .limit(MOST_DECISIONS)
            .toList();
    LastError error = lastError(turns);
    return new Handover(
        ResumeCommand.of(archive, turns.getFirst()),
        requests.isEmpty() ? Texts.oneLine(turns.getFirst().question()) : requests.getFirst(),
        requests.size() > 1 ? requests.getLast() : null,
        decisions.reversed(),
        all.reversed().stream()
            .flatMap(turn -> turn.files().reversed().stream())
            .distinct()
            .limit(MOST_FILES)
            .toList(),
        error,
        nextStep(turns.getLast(), error));
  }

  private static boolean isDecision(String sentence) {
    return !sentence.endsWith("?")
        && DECISION.matcher(sentence).find()
        && !NARRATION.matcher(sentence).lookingAt();
  }

  private static @Nullable LastError lastError(List<Turn> turns) {
    List<CommandRun> later = new ArrayList<>();
    for (Step.Command command :
        turns.stream()
            .flatMap(turn -> turn.stepsOf(Step.Command.class).stream())
            .toList()
            .reversed()) {
      CommandRun run = CommandRun.of(command);
      if (!run.programs().isEmpty() && run.failed()) {
        String error =
            ErrorLines.in(command.output()).stream()
                .map(ErrorLines.Found::line)
                .findFirst()
                .orElseGet(() -> Texts.firstLine(command.error().orElse("")));
        return new LastError(
            brief(command.command()),
            brief(error),
            later.stream().anyMatch(again -> again.repeats(run) && again.passed()));
      }
      later.add(run);
    }
    return null;
  }

  private static @Nullable String nextStep(Turn last, @Nullable LastError error) {
    if (last.answer().isBlank() && !last.question().isBlank()) {
      return "Finish the request that was cut short: " + brief(last.question());
    }
    return sentences(last.answer()).reversed().stream()
        .filter(sentence -> NEXT.matcher(sentence).find())
        .findFirst()
        .map(sentence -> NEXT_LABEL.matcher(sentence).replaceFirst(""))
        .orElse(error == null || error.resolved() ? null : "Make `" + error.command() + "` pass.");
  }

  private static List<String> sentences(String text) {
    return SENTENCE_END
        .splitAsStream(CODE_BLOCK.matcher(text).replaceAll("\n"))
        .map(Handover::brief)
        .toList();
  }

  private static String brief(String text) {
    return Texts.cut(Texts.oneLine(text), LONGEST_SENTENCE);
  }
}
