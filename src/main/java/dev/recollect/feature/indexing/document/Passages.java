package dev.recollect.feature.indexing.document;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;

/** The texts that stand for an item in vector space. */
public final class Passages {
  /** About the 256 tokens that small sentence models were trained on. */
  private static final int LENGTH = 1200;

  /**
   * A long item is sampled from start to end, so that no one item costs seconds. Its words are all
   * indexed.
   */
  private static final int MOST = 6;

  private Passages() {}

  public static List<String> of(Item item) {
    return switch (item) {
      case Turn turn -> {
        String talk = (turn.question() + "\n" + turn.answer()).strip();
        yield split(talk.isEmpty() ? String.join("\n", detailsOf(turn)) : talk, MOST);
      }
      case CodeChunk chunk ->
          split(
              chunk.path() + " " + requireNonNullElse(chunk.symbol(), "") + "\n" + chunk.text(), 1);
      case SolvedIssue issue -> split(IssueDocuments.prose(issue), 3);
      case Note note -> split((note.title() + "\n" + note.text()).strip(), 2);
      case Commit commit -> split(commit.subject() + "\n" + commit.body(), 1);
    };
  }

  public static long hashOf(String passage) {
    return Hashes.of(passage);
  }

  /** Each command with its output, and each tool's error. */
  public static List<String> detailsOf(Turn turn) {
    List<String> details = new ArrayList<>();
    for (Step step : turn.steps()) {
      switch (step) {
        case Step.Command run -> details.add(("$ " + run.command() + "\n" + run.output()).strip());
        case Step.Failure failure -> details.add(failure.tool() + " failed: " + failure.message());
        case Step.Edit _ -> {}
      }
    }
    return details;
  }

  private static List<String> split(String text, int most) {
    if (text.isBlank()) {
      return List.of();
    }
    // A short tail is not worth a vector of its own.
    int count = Math.clamp(Math.round((float) text.length() / LENGTH), 1, most);
    List<String> passages = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      int start =
          i == 0 ? 0 : wordStart(text, (int) ((long) (text.length() - LENGTH) * i / (count - 1)));
      passages.add(
          text.substring(start, Texts.boundary(text, Math.min(text.length(), start + LENGTH))));
    }
    return passages;
  }

  private static int wordStart(String text, int near) {
    int space = text.indexOf(' ', near, Math.min(text.length(), near + 40));
    return space < 0 ? Texts.boundary(text, near) : space + 1;
  }
}
