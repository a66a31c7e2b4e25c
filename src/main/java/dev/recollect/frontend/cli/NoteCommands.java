package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Spelling;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.note.NoteOperations;
import dev.recollect.feature.knowledge.note.Notes;
import dev.recollect.feature.knowledge.note.TruthOperations;
import dev.recollect.feature.knowledge.note.Truths;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code note} and {@code truth} commands. */
final class NoteCommands {
  private NoteCommands() {}

  private static final String NO_NOTES = "No notes yet. Write one with `recollect note TEXT`.";
  private static final String NO_TRUTHS = "No truths yet. Add one with `recollect truth add TEXT`.";
  private static final List<String> SUBCOMMANDS =
      List.of("list", "add", "edit", "remove", "promote");

  /** What people call the subcommands elsewhere. */
  private static final Map<String, String> OTHER_NAMES =
      Map.of("ls", "list", "show", "list", "rm", "remove", "delete", "remove", "new", "add");

  record WriteOrList(
      @Nullable String project,
      @Positional("TEXT") @Default("") @Help("Any Markdown. A dash reads standard input")
          List<String> words,
      @Help("YYYY-MM-DD; default today") @Nullable String date) {}

  static CliCommand note(CliCommand command) {
    return command
        .help(
            "Write a dated note, or with no text list them.", "\"Staging is frozen until Monday\"")
        .does(WriteOrList.class, NoteCommands::writeOrList)
        .with(
            named("list", "List notes, newest first.", "--project all")
                .lists(NoteOperations.ListAll.class, "notes", NO_NOTES, NoteCommands::line),
            named("add", "Write a note, as `note TEXT` does.", "\"Staging is frozen until Monday\"")
                .does(NoteOperations.Add.class, NoteCommands::add),
            named("edit", "Replace a note's text.", "3fa9c21e \"Staging is frozen until Tuesday\"")
                .runs(NoteOperations.Edit.class, note -> "Edited " + line(note)),
            named("remove", "Delete a note.", "3fa9c21e")
                .runs(NoteOperations.Remove.class, note -> "Removed " + line(note)),
            named("promote", "Copy a note to a finding.", "3fa9c21e --tag decision")
                .runs(NoteOperations.Promote.class, result -> result.saved().describe()));
  }

  static CliCommand truth(CliCommand command) {
    return command
        .help(
            "List or change what always holds in a project.",
            "add \"Money is stored in minor units\"")
        .lists(TruthOperations.ListAll.class, "truths", NO_TRUTHS, NoteCommands::line)
        .with(
            named("list", "List the truths.", "--project all")
                .lists(TruthOperations.ListAll.class, "truths", NO_TRUTHS, NoteCommands::line),
            named("add", "Add a truth.", "\"Money is stored in minor units\"")
                .runs(TruthOperations.Add.class, truth -> "Saved " + line(truth)),
            named("edit", "Reword a truth.", "\"minor units\" \"Money is stored in cents\"")
                .runs(TruthOperations.Edit.class, truth -> "Edited " + line(truth)),
            named("remove", "Delete a truth.", "\"minor units\"")
                .runs(TruthOperations.Remove.class, truth -> "Removed " + line(truth)));
  }

  private static void writeOrList(WriteOrList request, Console console) {
    List<String> words = request.words();
    meantCommand(words)
        .ifPresent(
            command -> {
              throw new UsageException(
                  "there is no command '%s'; did you mean %s? `recollect note add TEXT` saves any text"
                      .formatted(words.getFirst(), command));
            });
    if (words.isEmpty()) {
      console.list(
          "notes",
          console.run(new NoteOperations.ListAll(request.project(), request.date())),
          NO_NOTES,
          NoteCommands::line);
    } else {
      add(
          new NoteOperations.Add(request.project(), console.textOf(words), request.date()),
          console);
    }
  }

  private static void add(NoteOperations.Add request, Console console) {
    console.list("notes", List.of(console.run(request)), NO_NOTES, note -> "Saved " + line(note));
  }

  /**
   * A first word may be a mistyped subcommand if it stands alone, or before an id or a quoted text.
   */
  private static Optional<String> meantCommand(List<String> words) {
    if (words.isEmpty()
        || (words.size() > 1 && !words.get(1).matches("(?s)n?[0-9a-f]{8,16}|.*\\s.*|-"))) {
      return Optional.empty();
    }
    return Optional.ofNullable(OTHER_NAMES.get(words.getFirst()))
        .or(() -> Spelling.nearest(words.getFirst(), SUBCOMMANDS));
  }

  private static String line(Notes.Row note) {
    return "%s %s %s: %s"
        .formatted(
            note.recallId(),
            note.project(),
            note.date(),
            Texts.cut(Texts.oneLine(note.text()), 300));
  }

  private static String line(Truths.Row truth) {
    return "%s %s: %s".formatted(truth.recallId(), truth.project(), Texts.oneLine(truth.text()));
  }
}
