package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Spelling;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.note.Notes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "note",
    description = "Write a dated note, or with no text list them.",
    footer = "%nExample:%n  recollect note \"Staging is frozen until Monday\"",
    subcommands = {
      NoteCommand.ListAll.class,
      NoteCommand.Add.class,
      NoteCommand.Edit.class,
      NoteCommand.Remove.class,
      NoteCommand.Promote.class
    })
final class NoteCommand extends KnowledgeCommand<NoteCommand.Listing> {
  record Listing(List<Notes.Row> notes) {}

  /** What people call the subcommands elsewhere. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of("ls", "list", "show", "list", "rm", "remove", "delete", "remove", "new", "add");

  /** Takes the words up to the next option, so that an "add" or "list" among them is text. */
  static final class Words implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> args, ArgSpec parameter, CommandSpec command) {
      List<String> words = new ArrayList<>(parameter.<List<String>>getValue());
      do {
        words.add(args.pop());
      } while (!args.isEmpty() && !args.peek().startsWith("-"));
      parameter.setValue(words);
    }
  }

  @Spec @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "TEXT",
      parameterConsumer = Words.class,
      description = "Any Markdown; - reads standard input.")
  List<String> words = List.of();

  @Option(names = "--date", paramLabel = "DAY", description = "YYYY-MM-DD; default today.")
  @Nullable String date;

  @Override
  public void run(Console console) {
    meantCommand()
        .ifPresent(
            command -> {
              throw new UsageException(
                  "there is no command '%s'; did you mean %s? `recollect note add TEXT` saves any text"
                      .formatted(words.getFirst(), command));
            });
    words = orInput(words, console);
    super.run(console);
  }

  /**
   * A first word may be a mistyped subcommand if it stands alone, or before an id or a quoted text.
   */
  private Optional<String> meantCommand() {
    if (words.isEmpty()
        || (words.size() > 1 && !words.get(1).matches("(?s)n?[0-9a-f]{8,16}|.*\\s.*|-"))) {
      return Optional.empty();
    }
    return Optional.ofNullable(OTHER_NAMES.get(words.getFirst()))
        .or(() -> Spelling.nearest(words.getFirst(), requireNonNull(spec).subcommands().keySet()));
  }

  @Override
  Listing work(KnowledgeServices desk) {
    return new Listing(
        words.isEmpty()
            ? desk.notes().list(project, date)
            : List.of(desk.notes().add(project, String.join(" ", words), date)));
  }

  @Override
  String describe(Listing result) {
    return (words.isEmpty() ? "" : "Saved ") + text(result);
  }

  private static String text(Listing listing) {
    return lines(
        listing.notes(), "No notes yet. Write one with `recollect note TEXT`.", NoteCommand::line);
  }

  private static String line(Notes.Row note) {
    return "%s %s %s: %s"
        .formatted(
            note.recallId(),
            note.project(),
            note.date(),
            Texts.cut(Texts.oneLine(note.text()), 300));
  }

  @Command(
      name = "list",
      description = "List notes, newest first.",
      footer = "%nExample:%n  recollect note list --project all")
  static final class ListAll extends KnowledgeCommand<Listing> {
    @Option(names = "--date", paramLabel = "DAY", description = "Only this day, as YYYY-MM-DD.")
    @Nullable String date;

    @Override
    Listing work(KnowledgeServices desk) {
      return new Listing(desk.notes().list(project, date));
    }

    @Override
    String describe(Listing result) {
      return text(result);
    }
  }

  @Command(
      name = "add",
      description = "Write a note, as `note TEXT` does.",
      footer = "%nExample:%n  recollect note add \"Staging is frozen until Monday\"")
  static final class Add extends Adding<Listing> {
    @Option(names = "--date", paramLabel = "DAY", description = "YYYY-MM-DD; default today.")
    @Nullable String date;

    @Override
    Listing work(KnowledgeServices desk) {
      return new Listing(List.of(desk.notes().add(project, text(), date)));
    }

    @Override
    String describe(Listing result) {
      return "Saved " + NoteCommand.text(result);
    }
  }

  @Command(
      name = "edit",
      description = "Replace a note's text.",
      footer = "%nExample:%n  recollect note edit 3fa9c21e \"Staging is frozen until Tuesday\"")
  static final class Edit extends WithText<Notes.Row> {
    @Override
    Notes.Row work(KnowledgeServices desk) {
      return desk.notes().edit(ref(), text());
    }

    @Override
    String describe(Notes.Row note) {
      return "Edited " + line(note);
    }
  }

  @Command(
      name = "remove",
      description = "Delete a note.",
      footer = "%nExample:%n  recollect note remove 3fa9c21e")
  static final class Remove extends OnOne<Notes.Row> {
    @Override
    Notes.Row work(KnowledgeServices desk) {
      return desk.notes().remove(ref());
    }

    @Override
    String describe(Notes.Row note) {
      return "Removed " + line(note);
    }
  }

  @Command(
      name = "promote",
      description = "Copy a note to a finding.",
      footer = "%nExample:%n  recollect note promote 3fa9c21e --tag decision")
  static final class Promote extends OnOne<Notes.Promoted> {
    @Option(
        names = "--tag",
        paramLabel = "TAG",
        description = "Such as decision or pitfall; default inferred.")
    @Nullable String tag;

    @Override
    Notes.Promoted work(KnowledgeServices desk) {
      return desk.notes().promote(ref(), tag, Author.HUMAN);
    }

    @Override
    String describe(Notes.Promoted result) {
      return result.saved().describe();
    }
  }
}
