package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.ProjectDirectory;
import dev.recollect.feature.knowledge.admin.Policies;
import dev.recollect.feature.knowledge.admin.SettingsGroup;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The topics that a project's older findings are filed under. */
final class TopicViews {
  private static final PageAddress EDIT = PageAddress.of("/topic/edit");
  private static final PageAddress REMOVE = PageAddress.of("/topic/remove");

  void mount(Site site) {
    site.view(
        EDIT.path(),
        request -> {
          List<JsonNode> topics = topics(request, EntryHtml.project(request));
          JsonNode topic =
              topics.stream()
                  .filter(one -> isNamed(one, request))
                  .findFirst()
                  .orElse(Json.MAPPER.createObjectNode());
          return Forms.editor(
              PageLinks.PROJECTS,
              topic.isEmpty() ? "New topic" : "Edit the topic",
              request.address(),
              "Save",
              Forms.version(versionOf(topics)),
              Forms.field(
                  "Name", Forms.line("label", topic.path("label").asString("")).isRequired()),
              Forms.field(
                  "Description", Forms.line("description", topic.path("description").asString(""))),
              Forms.field(
                  "Keywords, with commas",
                  Forms.line(
                      "keywords", String.join(", ", JsonAndYaml.strings(topic.path("keywords"))))));
        });
    site.change(
        EDIT.path(),
        request ->
            change(
                request,
                topics -> {
                  FormFields form = request.fields();
                  ObjectNode topic =
                      topics.stream().filter(one -> isNamed(one, request)).findFirst().orElse(null)
                              instanceof ObjectNode present
                          ? present
                          : added(topics, form.required("label"));
                  topic
                      .put("label", form.required("label"))
                      .put("description", form.text("description"));
                  Stream.of(form.text("keywords").split(",", -1))
                      .map(String::strip)
                      .filter(word -> !word.isEmpty())
                      .forEach(topic.putArray("keywords")::add);
                }));
    site.change(
        REMOVE.path(),
        request -> change(request, topics -> topics.removeIf(one -> isNamed(one, request))));
  }

  static DomContent list(PageRequest request, ProjectDirectory.Listed listed) {
    if (!listed.hasKnowledge()) {
      return Components.empty(
          "No topics yet", "Add a finding first. Topics say where older findings are filed.");
    }
    List<JsonNode> topics = topics(request, listed.name());
    return each(
        EntryHtml.toolbar(
            p(attrs(".muted"), "Older findings are filed under the topic whose keywords they hold"),
            EDIT.with("project", EntryHtml.project(request)),
            "New topic"),
        topics.isEmpty()
            ? Components.empty("No topics yet", "Without any, older findings are filed together.")
            : Components.rows(
                topics,
                topic -> {
                  String slug = topic.path("slug").asString("");
                  return div(
                      attrs(".split"),
                      div(
                          h2(topic.path("label").asString(slug)),
                          Components.meta(
                              span(topic.path("description").asString("")),
                              each(
                                  JsonAndYaml.strings(topic.path("keywords")),
                                  word -> Components.badge(word, Components.Tone.PLAIN)))),
                      Components.actions(
                          Components.opener(EntryHtml.naming(EDIT, listed.name(), slug), "Edit")
                              .attr("data-entry"),
                          Forms.press(
                              EntryHtml.naming(REMOVE, listed.name(), slug)
                                  .with("version", versionOf(topics)),
                              "Remove")));
                }));
  }

  private ChangeResult change(PageRequest request, Consumer<List<JsonNode>> change) {

    List<JsonNode> topics = topics(request, EntryHtml.project(request));
    Forms.requireVersion(request, versionOf(topics));
    change.accept(topics);
    ObjectNode settings = Json.MAPPER.createObjectNode();
    settings.putArray("topics").addAll(topics);
    request.run(
        new Policies.Change(SettingsGroup.TOPIC.label(), settings, EntryHtml.project(request)));
    return ChangeResult.saying("Saved the topics");
  }

  private static ObjectNode added(List<JsonNode> topics, String name) {
    String wish =
        Texts.cut(name, 50)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    boolean isUsable =
        !wish.isEmpty()
            && topics.stream().noneMatch(one -> one.path("slug").asString("").equals(wish));
    ObjectNode topic =
        Json.MAPPER
            .createObjectNode()
            .put("slug", isUsable ? wish : "topic-" + versionOf(topics).substring(0, 6));
    topics.add(topic);
    return topic;
  }

  private static boolean isNamed(JsonNode topic, PageRequest request) {
    return request.fields().isSet("id")
        && topic.path("slug").asString("").equals(request.fields().text("id"));
  }

  private static String versionOf(List<JsonNode> topics) {
    return Forms.versionOf(topics.toString());
  }

  private static List<JsonNode> topics(PageRequest request, String project) {
    return request
        .run(new Policies.Get(SettingsGroup.TOPIC.label(), project))
        .path(SettingsGroup.TOPIC.label())
        .path("topics")
        .deepCopy()
        .valueStream()
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
