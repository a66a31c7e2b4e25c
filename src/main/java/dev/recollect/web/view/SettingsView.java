package dev.recollect.web.view;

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

import dev.recollect.config.Options;
import dev.recollect.config.Setting;
import dev.recollect.config.Settings;
import dev.recollect.daemon.Services;
import dev.recollect.knowledge.admin.Domain;
import dev.recollect.knowledge.admin.Policies;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.model.Choices;
import dev.recollect.model.Json;
import dev.recollect.model.UsageException;
import dev.recollect.setup.Configuration;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** This machine's settings, and those that travel with the knowledge store. */
public record SettingsView(Services services) {
  private static final Address SETTING = Address.of("/settings/edit");
  private static final Address POLICY = Address.of("/settings/policy");
  private static final String CHOICES = "one of ";

  private enum Tab {
    MACHINE,
    KNOWLEDGE
  }

  /** One setting of the store. {@code expected} says in words what it takes. */
  private record Rule(Domain domain, String key, JsonNode value, String expected) {
    String text() {
      return value.isArray()
          ? String.join("\n", Structured.strings(value))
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
    site.view(Links.SETTINGS, this::show);
    site.view(SETTING.path(), this::editSetting);
    site.change(
        SETTING.path(),
        visit -> {
          Setting<?> setting = Options.named(visit.fields().required("key"));
          Forms.requireVersion(
              visit,
              Forms.versionOf(Configuration.valueOf(visit.caller().settings(), setting).text()));
          Configuration.Value now =
              services.configure.run(
                  visit.caller(),
                  new Configuration.Change(setting.key(), linesOf(visit.fields().text("value"))));
          return Done.saying("Now %s = %s".formatted(now.key(), now.text()));
        });
    site.view(
        POLICY.path(),
        visit -> {
          Rule rule = named(visit);
          return Forms.editor(
              Links.SETTINGS,
              rule.domain().label() + ": " + rule.key(),
              visit.address(),
              "Save",
              Forms.version(Forms.versionOf(rule.text())),
              Forms.field(
                  Ui.sentence(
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
                  visit.fields().isSet("project")
                      ? "Drop this project's own value instead"
                      : "Return to the default instead"));
        });
    site.change(
        POLICY.path(),
        visit -> {
          Rule rule = named(visit);
          Forms.requireVersion(visit, Forms.versionOf(rule.text()));
          services
              .knowledge
              .desk(visit.caller())
              .policies()
              .set(
                  new Policies.Change(
                      rule.domain().label(),
                      Json.MAPPER
                          .createObjectNode()
                          .set(
                              rule.key(),
                              visit.fields().isSet("unset")
                                  ? Json.MAPPER.nullNode()
                                  : rule.parse(visit.fields().text("value"))),
                      visit.fields().orNull("project")));
          return Done.saying("Saved %s; it is now %s".formatted(rule.key(), named(visit).value()));
        });
  }

  private Page show(Visit visit) {
    Tab current = visit.fields().choice("tab", Tab.class).orElse(Tab.MACHINE);
    return Page.of(
        Links.SETTINGS,
        "Settings",
        Ui.heading(
            "Settings",
            text(
                current == Tab.MACHINE
                    ? "Kept in " + visit.caller().settings().file().path()
                    : "Kept in the knowledge store, so they hold on every machine that syncs it")),
        Ui.tabs(current, tab -> Address.of(Links.SETTINGS).with("tab", Choices.label(tab))),
        current == Tab.MACHINE ? machine(visit.caller().settings()) : knowledge(visit));
  }

  private static DomContent machine(Settings settings) {
    return Ui.rows(
        Options.ALL,
        setting -> {
          Configuration.Value value = Configuration.valueOf(settings, setting);
          return row(
              value.key(),
              value.text(),
              each(
                  span(Ui.withCode(value.help())),
                  iff(
                      settings.resolve(setting).source() != Settings.Source.DEFAULT,
                      Ui.badge(
                          settings.resolve(setting).source() == Settings.Source.FILE
                              ? "changed"
                              : "set by " + value.origin(),
                          Ui.Tone.ACCENT))),
              SETTING.with("key", value.key()));
        });
  }

  private DomContent knowledge(Visit visit) {
    String project = visit.fields().text("project");
    return each(
        Forms.live(
            Links.SETTINGS,
            div(
                attrs(".filter-row"),
                Forms.hidden("tab", Choices.label(Tab.KNOWLEDGE)),
                ReviewView.projectFilter(services.knowledge.desk(visit.caller()), visit))),
        div(each(
                rules(visit).stream()
                    .collect(Collectors.groupingBy(Rule::domain, TreeMap::new, Collectors.toList()))
                    .entrySet(),
                group ->
                    each(
                        h2(attrs(".caption"), Choices.label(group.getKey()).replace('_', ' ')),
                        Ui.rows(
                            group.getValue(),
                            rule ->
                                row(
                                    rule.key(),
                                    rule.value().toString(),
                                    text(Ui.sentence(rule.expected())),
                                    POLICY
                                        .with("project", project)
                                        .with("domain", rule.domain().label())
                                        .with("key", rule.key()))))))
            .withId("results"));
  }

  private static DomContent row(String key, String value, DomContent help, Address edit) {
    return div(
        attrs(".split"),
        div(div(attrs(".setting"), strong(key), code(value)), Ui.meta(help)),
        Ui.actions(
            Ui.opener(edit, "Change").attr("data-entry").attr("aria-label", "Change " + key)));
  }

  private Page editSetting(Visit visit) {
    Setting<?> setting = Options.named(visit.fields().required("key"));
    Configuration.Value value = Configuration.valueOf(visit.caller().settings(), setting);
    DomContent control =
        control(
            value.value() instanceof List<?> values
                ? values.stream().map(String::valueOf).collect(Collectors.joining("\n"))
                : value.value().toString(),
            setting.kind().isList(),
            value.value() instanceof Boolean ? List.of("true", "false", "") : List.of());
    return Forms.editor(
        Links.SETTINGS,
        setting.key(),
        visit.address(),
        "Save",
        Forms.version(Forms.versionOf(value.text())),
        p(Ui.withCode(Ui.sentence(setting.help()))),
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
  private List<Rule> rules(Visit visit) {
    JsonNode all =
        services
            .knowledge
            .desk(visit.caller())
            .policies()
            .get(new Policies.Get(null, visit.fields().orNull("project")));
    return Stream.of(Domain.values())
        .filter(
            domain ->
                domain != Domain.TOPIC
                    && (domain != Domain.INDEX || !visit.fields().isSet("project")))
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

  private Rule named(Visit visit) {
    return rules(visit).stream()
        .filter(
            rule ->
                rule.domain().label().equals(visit.fields().text("domain"))
                    && rule.key().equals(visit.fields().text("key")))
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
