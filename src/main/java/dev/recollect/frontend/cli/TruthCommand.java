package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.note.Truths;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "truth",
    description = "List or change what always holds in a project.",
    footer = "%nExample:%n  recollect truth add \"Money is stored in minor units\"",
    subcommands = {
      TruthCommand.ListAll.class,
      TruthCommand.Add.class,
      TruthCommand.Edit.class,
      TruthCommand.Remove.class
    })
final class TruthCommand extends KnowledgeCommand<TruthCommand.Listing> {
  record Listing(List<Truths.Row> truths) {}

  @Override
  Listing work(KnowledgeServices desk) {
    return new Listing(desk.truths().list(project));
  }

  @Override
  String describe(Listing result) {
    return text(result);
  }

  private static String text(Listing listing) {
    return lines(
        listing.truths(),
        "No truths yet. Add one with `recollect truth add TEXT`.",
        TruthCommand::line);
  }

  private static String line(Truths.Row truth) {
    return "%s %s: %s".formatted(truth.recallId(), truth.project(), Texts.oneLine(truth.text()));
  }

  @Command(
      name = "list",
      description = "List the truths.",
      footer = "%nExample:%n  recollect truth list --project all")
  static final class ListAll extends KnowledgeCommand<Listing> {
    @Override
    Listing work(KnowledgeServices desk) {
      return new Listing(desk.truths().list(project));
    }

    @Override
    String describe(Listing result) {
      return text(result);
    }
  }

  @Command(
      name = "add",
      description = "Add a truth.",
      footer = "%nExample:%n  recollect truth add \"Money is stored in minor units\"")
  static final class Add extends Adding<Truths.Row> {
    @Override
    Truths.Row work(KnowledgeServices desk) {
      return desk.truths().add(project, text());
    }

    @Override
    String describe(Truths.Row truth) {
      return "Saved " + line(truth);
    }
  }

  @Command(
      name = "edit",
      description = "Reword a truth.",
      footer = "%nExample:%n  recollect truth edit \"minor units\" \"Money is stored in cents\"")
  static final class Edit extends WithText<Truths.Row> {
    @Override
    Truths.Row work(KnowledgeServices desk) {
      return desk.truths().edit(ref(), text());
    }

    @Override
    String describe(Truths.Row truth) {
      return "Edited " + line(truth);
    }
  }

  @Command(
      name = "remove",
      description = "Delete a truth.",
      footer = "%nExample:%n  recollect truth remove \"minor units\"")
  static final class Remove extends OnOne<Truths.Row> {
    @Override
    Truths.Row work(KnowledgeServices desk) {
      return desk.truths().remove(ref());
    }

    @Override
    String describe(Truths.Row truth) {
      return "Removed " + line(truth);
    }
  }
}
