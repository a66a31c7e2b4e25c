package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;

import dev.recollect.daemon.Services;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.admin.Domain;
import dev.recollect.knowledge.admin.Policies;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.model.Json;
import dev.recollect.model.Texts;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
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
record TopicViews(Services services) {
  private static final Address EDIT = Address.of("/topic/edit");
  private static final Address REMOVE = Address.of("/topic/remove");

  void mount(Site site) {
    site.view(
        EDIT.path(),
        visit -> {
          List<JsonNode> topics =
              topics(services.knowledge.desk(visit.caller()), EntryParts.project(visit));
          JsonNode topic =
              topics.stream()
                  .filter(one -> isNamed(one, visit))
                  .findFirst()
                  .orElse(Json.MAPPER.createObjectNode());
          return Forms.editor(
              Links.PROJECTS,
              topic.isEmpty() ? "New topic" : "Edit the topic",
              visit.address(),
              "Save",
              Forms.version(versionOf(topics)),
              Forms.field(
                  "Name", Forms.line("label", topic.path("label").asString("")).isRequired()),
              Forms.field(
                  "Description", Forms.line("description", topic.path("description").asString(""))),
              Forms.field(
                  "Keywords, with commas",
                  Forms.line(
                      "keywords", String.join(", ", Structured.strings(topic.path("keywords"))))));
        });
    site.change(
        EDIT.path(),
        visit ->
            change(
                visit,
                topics -> {
                  Fields form = visit.fields();
                  ObjectNode topic =
                      topics.stream().filter(one -> isNamed(one, visit)).findFirst().orElse(null)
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
        visit -> change(visit, topics -> topics.removeIf(one -> isNamed(one, visit))));
  }

  static DomContent list(Visit visit, Desk desk, Shelf shelf) {
    if (!shelf.exists()) {
      return Ui.empty(
          "No topics yet", "Add a finding first. Topics say where older findings are filed.");
    }
    List<JsonNode> topics = topics(desk, shelf.name());
    return each(
        EntryParts.toolbar(
            p(attrs(".muted"), "Older findings are filed under the topic whose keywords they hold"),
            EDIT.with("project", EntryParts.project(visit)),
            "New topic"),
        topics.isEmpty()
            ? Ui.empty("No topics yet", "Without any, older findings are filed together.")
            : Ui.rows(
                topics,
                topic -> {
                  String slug = topic.path("slug").asString("");
                  return div(
                      attrs(".split"),
                      div(
                          h2(topic.path("label").asString(slug)),
                          Ui.meta(
                              span(topic.path("description").asString("")),
                              each(
                                  Structured.strings(topic.path("keywords")),
                                  word -> Ui.badge(word, Ui.Tone.PLAIN)))),
                      Ui.actions(
                          Ui.opener(EntryParts.naming(EDIT, shelf.name(), slug), "Edit")
                              .attr("data-entry"),
                          Forms.press(
                              EntryParts.naming(REMOVE, shelf.name(), slug)
                                  .with("version", versionOf(topics)),
                              "Remove")));
                }));
  }

  private Done change(Visit visit, Consumer<List<JsonNode>> change) {
    Desk desk = services.knowledge.desk(visit.caller());
    List<JsonNode> topics = topics(desk, EntryParts.project(visit));
    Forms.requireVersion(visit, versionOf(topics));
    change.accept(topics);
    ObjectNode settings = Json.MAPPER.createObjectNode();
    settings.putArray("topics").addAll(topics);
    desk.policies()
        .set(new Policies.Change(Domain.TOPIC.label(), settings, EntryParts.project(visit)));
    return Done.saying("Saved the topics");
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

  private static boolean isNamed(JsonNode topic, Visit visit) {
    return visit.fields().isSet("id")
        && topic.path("slug").asString("").equals(visit.fields().text("id"));
  }

  private static String versionOf(List<JsonNode> topics) {
    return Forms.versionOf(topics.toString());
  }

  private static List<JsonNode> topics(Desk desk, String project) {
    return desk.policies()
        .get(new Policies.Get(Domain.TOPIC.label(), project))
        .path(Domain.TOPIC.label())
        .path("topics")
        .deepCopy()
        .valueStream()
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
