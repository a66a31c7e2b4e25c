package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

import dev.recollect.knowledge.store.Ref;
import dev.recollect.model.RecollectException;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What the views of findings, notes, truths, tasks and the review queue share. */
final class EntryParts {
  /** What a form needs of an entry. */
  record Entry(String key, String text, String version) {}

  private EntryParts() {}

  static String project(Visit visit) {
    return visit.fields().required("project");
  }

  static Address naming(Address action, String project, String key) {
    return action.with("project", project).with("id", key);
  }

  /** A change that is refused unless the entry is still the one that the page showed. */
  static Ref seen(Visit visit) {
    return new Ref(
        project(visit), visit.fields().required("id"), visit.fields().required("version"));
  }

  static <T> T find(Visit visit, List<T> rows, Function<T, String> key) {
    return rows.stream()
        .filter(row -> key.apply(row).equals(visit.fields().text("id")))
        .findFirst()
        .orElseThrow(
            () ->
                new RecollectException(
                    "it was changed or removed elsewhere, so nothing was saved; copy what you typed, and reload the page"));
  }

  /** Shows an entry in a form that is about it, and is compared like any field after a conflict. */
  static DomContent quoted(Entry entry) {
    return each(
        Forms.version(entry.version()),
        Forms.field("Text", Forms.area("quoted", entry.text(), 3).isReadonly()));
  }

  /** Mounts {@code /NOUN/edit} and {@code /NOUN/remove} for a kind of entry. */
  static void mountEditing(
      Site site,
      String noun,
      Function<Visit, List<Entry>> all,
      BiConsumer<Visit, Ref> edit,
      BiConsumer<Visit, Ref> remove) {
    Function<Visit, Entry> named = visit -> find(visit, all.apply(visit), Entry::key);
    site.view(
        editing(noun).path(),
        visit -> {
          Entry entry = named.apply(visit);
          return Forms.editor(
              Links.PROJECTS,
              "Edit the " + noun,
              visit.address(),
              "Save",
              Forms.version(entry.version()),
              textField(entry.text()));
        });
    site.change(
        editing(noun).path(),
        visit -> {
          Entry _ = named.apply(visit);
          edit.accept(visit, seen(visit));
          return Done.saying("Saved the " + noun);
        });
    mountRemoving(site, noun, named, remove);
  }

  static void mountRemoving(
      Site site, String noun, Function<Visit, Entry> named, BiConsumer<Visit, Ref> remove) {
    site.view(
        removing(noun).path(),
        visit ->
            Forms.confirmation(
                Links.PROJECTS,
                "Remove this " + noun + "?",
                visit.address(),
                "Remove",
                quoted(named.apply(visit))));
    site.change(
        removing(noun).path(),
        visit -> {
          remove.accept(visit, seen(visit));
          return Done.saying("Removed the " + noun);
        });
  }

  static DomContent textField(String words) {
    return Forms.field("Text", Forms.area("text", words, 6).isRequired());
  }

  static DomContent editButton(String noun, String project, String key) {
    return Ui.opener(naming(editing(noun), project, key), "Edit").attr("data-entry");
  }

  static DomContent removeButton(String noun, String project, String key) {
    return Ui.opener(naming(removing(noun), project, key), "Remove…");
  }

  static Address editing(String noun) {
    return Address.of("/" + noun + "/edit");
  }

  static DomContent toolbar(DomContent left, Address adding, String words) {
    return div(attrs(".toolbar"), left, Ui.opener(adding, words).withClass("button primary"));
  }

  /** An entry of a list: its text, then what is known of it beside what can be done with it. */
  static DomContent row(DomContent words, DomContent facts, DomContent... actions) {
    return each(words, div(attrs(".row-foot"), Ui.meta(facts), Ui.actions(actions)));
  }

  private static Address removing(String noun) {
    return Address.of("/" + noun + "/remove");
  }
}
