package dev.recollect.frontend.web.site;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.kbd;
import static j2html.TagCreator.label;
import static j2html.TagCreator.option;
import static j2html.TagCreator.select;
import static j2html.TagCreator.span;
import static j2html.TagCreator.textarea;

import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Hashes;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import j2html.tags.DomContent;
import j2html.tags.specialized.FormTag;
import j2html.tags.specialized.InputTag;
import j2html.tags.specialized.SelectTag;
import j2html.tags.specialized.TextareaTag;
import java.util.List;
import java.util.stream.Stream;

/** Forms and their fields. */
public final class Forms {
  public record Choice(String value, String words) {
    public static Choice of(String value) {
      return new Choice(value, value);
    }

    public static List<Choice> ofAll(Enum<?>... constants) {
      return Stream.of(constants).map(Choices::label).map(Choice::of).toList();
    }
  }

  private Forms() {}

  /** A form that posts the address's fields along with its own. */
  public static FormTag posting(PageAddress address, DomContent... content) {
    return form(address.fields().asInputs(), each(content))
        .withMethod("post")
        .attr("action", address.path());
  }

  /** A change that takes one press. */
  public static FormTag press(PageAddress address, String words) {
    return posting(address, button(words)).withClass("press");
  }

  /** A page that is one form, to be shown in a dialog. */
  public static Page editor(
      String place, String name, PageAddress address, String verb, DomContent... fields) {
    return dialogPage(
        place, name, posting(address, each(fields), buttons(button(attrs(".primary"), verb))));
  }

  /** Like an editor, for what cannot be undone. */
  public static Page confirmation(
      String place, String name, PageAddress address, String verb, DomContent... content) {
    return dialogPage(
        place, name, posting(address, each(content), buttons(button(attrs(".danger"), verb))));
  }

  /** A form whose every change reloads the element with the id {@code results}. */
  public static FormTag live(String path, DomContent... content) {
    return form(attrs(".filters"), content)
        .attr("action", path)
        .attr("role", "search")
        .attr("data-live");
  }

  public static DomContent searchBox(String value, String hint) {
    return div(
        attrs(".search-box"),
        Components.icon("search"),
        input()
            .withType("search")
            .withName("q")
            .withValue(value)
            .withPlaceholder(hint)
            .attr("aria-label", hint)
            .attr("autocomplete", "off")
            .attr("spellcheck", "false")
            .withMaxlength("600"),
        kbd("/"));
  }

  /** The version of what is edited. After a conflict, the script takes the new one. */
  public static DomContent version(String version) {
    return hidden("version", version);
  }

  /** A version for what has none of its own. */
  public static String versionOf(String content) {
    return Hashes.hex(Hashes.of(content));
  }

  public static void requireVersion(PageRequest request, String current) {
    if (!current.equals(request.fields().text("version"))) {
      throw KnowledgeException.changedMeanwhile();
    }
  }

  /** A switch, which posts {@code on} when it is pressed while off. */
  public static DomContent toggle(PageAddress address, boolean isOn, String name) {
    return posting(
            address.with("on", isOn ? null : "yes"),
            button()
                .attr("role", "switch")
                .attr("aria-checked", String.valueOf(isOn))
                .attr("aria-label", name))
        .withClass("press");
  }

  public static DomContent hidden(String name, String value) {
    return input().withType("hidden").withName(name).withValue(value);
  }

  public static DomContent field(String words, DomContent control) {
    return label(attrs(".field"), span(words), control);
  }

  public static InputTag line(String name, String value) {
    return input().withType("text").withName(name).withValue(value).attr("autocomplete", "off");
  }

  /** A browser drops a first line break, so one is added for it to drop. */
  public static TextareaTag area(String name, String value, int rows) {
    return textarea("\n" + value).withName(name).withRows(String.valueOf(rows));
  }

  /** A value that is not among the choices is added, so that the form shows what is in force. */
  public static SelectTag menu(String name, String chosen, List<Choice> choices) {
    boolean isKnown =
        chosen.isEmpty() || choices.stream().anyMatch(choice -> choice.value().equals(chosen));
    return select(
            each(
                choices,
                choice ->
                    option(choice.words())
                        .withValue(choice.value())
                        .withCondSelected(choice.value().equals(chosen))),
            iff(!isKnown, option(chosen).withValue(chosen).isSelected()))
        .withName(name);
  }

  /** A menu of a filter, whose first choice is not to filter. */
  public static DomContent filter(String name, String chosen, String all, List<Choice> choices) {
    return menu(
            name, chosen, Stream.concat(Stream.of(new Choice("", all)), choices.stream()).toList())
        .attr("aria-label", name);
  }

  /** The two ends of a filter by date. */
  public static DomContent period(FormFields fields) {
    return each(date("since", "From", fields), date("until", "To", fields));
  }

  public static DomContent chips(String name, String chosen, List<Choice> choices) {
    return div(
            attrs(".chips"),
            each(
                choices,
                choice ->
                    label(
                        input()
                            .withType("radio")
                            .withName(name)
                            .withValue(choice.value())
                            .withCondChecked(choice.value().equals(chosen)),
                        span(choice.words()))))
        .attr("role", "radiogroup")
        .attr("aria-label", name);
  }

  public static DomContent tick(String name, boolean isTicked, String words) {
    return label(
        attrs(".tick"),
        input().withType("checkbox").withName(name).withCondChecked(isTicked),
        span(words));
  }

  private static DomContent buttons(DomContent submit) {
    return div(attrs(".buttons"), button("Cancel").withType("button").attr("data-cancel"), submit);
  }

  private static Page dialogPage(String place, String name, FormTag form) {
    return Page.of(place, name, div(attrs(".editor"), h1(name), form));
  }

  private static DomContent date(String name, String words, FormFields fields) {
    String value = fields.text(name);
    // An address may hold 7d or a month, which a date field would drop.
    return label(
        attrs(".dated"),
        span(words),
        input()
            .withType(value.matches("|\\d{4}-\\d\\d-\\d\\d") ? "date" : "text")
            .withName(name)
            .withValue(value));
  }
}
