package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What the views of findings, notes, truths, tasks and the review queue share. */
final class EntryHtml {
  /** What a form needs of an entry. */
  record Entry(String key, String text, String version) {}

  private EntryHtml() {}

  static String project(PageRequest request) {
    return request.fields().required("project");
  }

  static PageAddress naming(PageAddress action, String project, String key) {
    return action.with("project", project).with("id", key);
  }

  /** A change that is refused unless the entry is still the one that the page showed. */
  static EntryRef seen(PageRequest request) {
    return new EntryRef(
        project(request), request.fields().required("id"), request.fields().required("version"));
  }

  static <T> T find(PageRequest request, List<T> rows, Function<T, String> key) {
    return rows.stream()
        .filter(row -> key.apply(row).equals(request.fields().text("id")))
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
      Function<PageRequest, List<Entry>> all,
      BiConsumer<PageRequest, EntryRef> edit,
      BiConsumer<PageRequest, EntryRef> remove) {
    Function<PageRequest, Entry> named = request -> find(request, all.apply(request), Entry::key);
    site.view(
        editing(noun).path(),
        request -> {
          Entry entry = named.apply(request);
          return Forms.editor(
              PageLinks.PROJECTS,
              "Edit the " + noun,
              request.address(),
              "Save",
              Forms.version(entry.version()),
              textField(entry.text()));
        });
    site.change(
        editing(noun).path(),
        request -> {
          Entry _ = named.apply(request);
          edit.accept(request, seen(request));
          return ChangeResult.saying("Saved the " + noun);
        });
    mountRemoving(site, noun, named, remove);
  }

  static void mountRemoving(
      Site site,
      String noun,
      Function<PageRequest, Entry> named,
      BiConsumer<PageRequest, EntryRef> remove) {
    site.view(
        removing(noun).path(),
        request ->
            Forms.confirmation(
                PageLinks.PROJECTS,
                "Remove this " + noun + "?",
                request.address(),
                "Remove",
                quoted(named.apply(request))));
    site.change(
        removing(noun).path(),
        request -> {
          remove.accept(request, seen(request));
          return ChangeResult.saying("Removed the " + noun);
        });
  }

  static DomContent textField(String words) {
    return Forms.field("Text", Forms.area("text", words, 6).isRequired());
  }

  static DomContent editButton(String noun, String project, String key) {
    return Components.opener(naming(editing(noun), project, key), "Edit").attr("data-entry");
  }

  static DomContent removeButton(String noun, String project, String key) {
    return Components.opener(naming(removing(noun), project, key), "Remove…");
  }

  static PageAddress editing(String noun) {
    return PageAddress.of("/" + noun + "/edit");
  }

  static DomContent toolbar(DomContent left, PageAddress adding, String words) {
    return div(
        attrs(".toolbar"), left, Components.opener(adding, words).withClass("button primary"));
  }

  /** An entry of a list: its text, then what is known of it beside what can be done with it. */
  static DomContent row(DomContent words, DomContent facts, DomContent... actions) {
    return each(
        words, div(attrs(".row-foot"), Components.meta(facts), Components.actions(actions)));
  }

  private static PageAddress removing(String noun) {
    return PageAddress.of("/" + noun + "/remove");
  }
}
