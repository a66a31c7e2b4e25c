package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Json;
import dev.recollect.feature.knowledge.admin.Policies;
import dev.recollect.feature.knowledge.admin.SettingsGroup;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.setup.ConfigOperations;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** This machine's settings, and those that travel with the knowledge store. */
public final class SettingsView {
  private static final PageAddress SETTING = PageAddress.of("/settings/edit");
  private static final PageAddress POLICY = PageAddress.of("/settings/policy");
  private static final String CHOICES = "one of ";

  private enum Tab {
    MACHINE,
    KNOWLEDGE
  }

  /** One setting of the store. {@code expected} says in words what it takes. */
  private record Rule(SettingsGroup domain, String key, JsonNode value, String expected) {
    String text() {
      return value.isArray()
          ? String.join("\n", JsonAndYaml.strings(value))
          : value.isObject() ? value.toString() : value.asString();
    }

    JsonNode parse(String typed) {
      if (value.isArray()) {
        return Json.MAPPER.valueToTree(linesOf(typed));
      }
      try {
        return value.isString() || typed.isBlank()
            ? Json.MAPPER.valueToTree(typed.strip())
            : Json.MAPPER.readTree(typed);
      } catch (JacksonException _) {
        // As a word, it is refused with what the setting takes.
        return Json.MAPPER.valueToTree(typed.strip());
      }
    }
  }

  public void mount(Site site) {
    site.view(PageLinks.SETTINGS, this::show);
    site.view(SETTING.path(), this::editSetting);
    site.change(
        SETTING.path(),
        request -> {
          Setting<?> setting = Options.named(request.fields().required("key"));
          Forms.requireVersion(
              request,
              Forms.versionOf(request.run(new ConfigOperations.Get(setting.key())).text()));
          ConfigOperations.Value now =
              request.run(
                  new ConfigOperations.Change(
                      setting.key(), linesOf(request.fields().text("value"))));
          return ChangeResult.saying("Now %s = %s".formatted(now.key(), now.text()));
        });
    site.view(
        POLICY.path(),
        request -> {
          Rule rule = named(request);
          return Forms.editor(
              PageLinks.SETTINGS,
              rule.domain().label() + ": " + rule.key(),
              request.address(),
              "Save",
              Forms.version(Forms.versionOf(rule.text())),
              Forms.field(
                  Components.sentence(
                      rule.expected() + (rule.value().isArray() ? ", one on each line" : "")),
                  control(
                      rule.text(),
                      rule.value().isArray(),
                      rule.expected().startsWith(CHOICES)
                          ? List.of(rule.expected().substring(CHOICES.length()).split(", "))
                          : List.of())),
              Forms.tick(
                  "unset",
                  false,
                  request.fields().isSet("project")
                      ? "Drop this project's own value instead"
                      : "Return to the default instead"));
        });
    site.change(
        POLICY.path(),
        request -> {
          Rule rule = named(request);
          Forms.requireVersion(request, Forms.versionOf(rule.text()));
          request.run(
              new Policies.Change(
                  rule.domain().label(),
                  Json.MAPPER
                      .createObjectNode()
                      .set(
                          rule.key(),
                          request.fields().isSet("unset")
                              ? Json.MAPPER.nullNode()
                              : rule.parse(request.fields().text("value"))),
                  request.fields().orNull("project")));
          return ChangeResult.saying(
              "Saved %s; it is now %s".formatted(rule.key(), named(request).value()));
        });
  }

  private Page show(PageRequest request) {
    Tab current = request.fields().choice("tab", Tab.class).orElse(Tab.MACHINE);
    return Page.of(
        PageLinks.SETTINGS,
        "Settings",
        Components.heading(
            "Settings",
            text(
                current == Tab.MACHINE
                    ? "Kept in " + request.caller().settings().file().path()
                    : "Kept in the knowledge store, so they hold on every machine that syncs it")),
        Components.tabs(
            current, tab -> PageAddress.of(PageLinks.SETTINGS).with("tab", Choices.label(tab))),
        current == Tab.MACHINE ? machine(request) : knowledge(request));
  }

  private static DomContent machine(PageRequest request) {
    Settings settings = request.caller().settings();
    return Components.rows(
        Options.ALL,
        setting -> {
          ConfigOperations.Value value = request.run(new ConfigOperations.Get(setting.key()));
          return row(
              value.key(),
              value.text(),
              each(
                  span(Components.withCode(value.help())),
                  iff(
                      settings.resolve(setting).source() != Settings.Source.DEFAULT,
                      Components.badge(
                          settings.resolve(setting).source() == Settings.Source.FILE
                              ? "changed"
                              : "set by " + value.origin(),
                          Components.Tone.ACCENT))),
              SETTING.with("key", value.key()));
        });
  }

  private DomContent knowledge(PageRequest request) {
    String project = request.fields().text("project");
    return each(
        Forms.live(
            PageLinks.SETTINGS,
            div(
                attrs(".filter-row"),
                Forms.hidden("tab", Choices.label(Tab.KNOWLEDGE)),
                ReviewView.projectFilter(request))),
        div(each(
                rules(request).stream()
                    .collect(Collectors.groupingBy(Rule::domain, TreeMap::new, Collectors.toList()))
                    .entrySet(),
                group ->
                    each(
                        h2(attrs(".caption"), Choices.label(group.getKey()).replace('_', ' ')),
                        Components.rows(
                            group.getValue(),
                            rule ->
                                row(
                                    rule.key(),
                                    rule.value().toString(),
                                    text(Components.sentence(rule.expected())),
                                    POLICY
                                        .with("project", project)
                                        .with("domain", rule.domain().label())
                                        .with("key", rule.key()))))))
            .withId("results"));
  }

  private static DomContent row(String key, String value, DomContent help, PageAddress edit) {
    return div(
        attrs(".split"),
        div(div(attrs(".setting"), strong(key), code(value)), Components.meta(help)),
        Components.actions(
            Components.opener(edit, "Change")
                .attr("data-entry")
                .attr("aria-label", "Change " + key)));
  }

  private Page editSetting(PageRequest request) {
    Setting<?> setting = Options.named(request.fields().required("key"));
    ConfigOperations.Value value = request.run(new ConfigOperations.Get(setting.key()));
    DomContent control =
        control(
            value.value() instanceof List<?> values
                ? values.stream().map(String::valueOf).collect(Collectors.joining("\n"))
                : value.value().toString(),
            setting.kind().isList(),
            value.value() instanceof Boolean ? List.of("true", "false", "") : List.of());
    return Forms.editor(
        PageLinks.SETTINGS,
        setting.key(),
        request.address(),
        "Save",
        Forms.version(Forms.versionOf(value.text())),
        p(Components.withCode(Components.sentence(setting.help()))),
        Forms.field(
            "Takes %s%s; empty for the default"
                .formatted(
                    setting.kind().expected(), setting.kind().isList() ? ", one on each line" : ""),
            control));
  }

  /**
   * Topics have a tab in their project, and a schema's key that has no value is a switch of the
   * request.
   */
  private List<Rule> rules(PageRequest request) {
    JsonNode all = request.run(new Policies.Get(null, request.fields().orNull("project")));
    return Stream.of(SettingsGroup.values())
        .filter(
            domain ->
                domain != SettingsGroup.TOPIC
                    && (domain != SettingsGroup.INDEX || !request.fields().isSet("project")))
        .flatMap(
            domain ->
                all.path("schema")
                    .path(domain.label())
                    .propertyStream()
                    .map(
                        field ->
                            new Rule(
                                domain,
                                field.getKey(),
                                all.path(domain.label()).path(field.getKey()),
                                field.getValue().asString())))
        .filter(rule -> !rule.value().isMissingNode())
        .toList();
  }

  private Rule named(PageRequest request) {
    return rules(request).stream()
        .filter(
            rule ->
                rule.domain().label().equals(request.fields().text("domain"))
                    && rule.key().equals(request.fields().text("key")))
        .findFirst()
        .orElseThrow(
            () -> new UsageException("there is no such setting; choose one from the list"));
  }

  /**
   * Not one conditional expression: javac takes hours to find what these three tags have in common.
   */
  private static DomContent control(String value, boolean isList, List<String> choices) {
    if (!choices.isEmpty()) {
      return Forms.menu("value", value, choices.stream().map(Forms.Choice::of).toList());
    }
    if (isList) {
      return Forms.area("value", value, 5);
    }
    return Forms.line("value", value);
  }

  private static List<String> linesOf(String typed) {
    return typed.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
  }
}
