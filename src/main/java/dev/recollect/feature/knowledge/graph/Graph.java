package dev.recollect.feature.knowledge.graph;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.indexing.KnowledgeIndexer;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Questions about the fragment graph. It is read from the files each time, so there is no index to
 * go stale.
 */
public final class Graph {
  private static final int MOST = 2000;

  public record Find(
      @Help("Part of a fragment's name") @Positional("TEXT") @Default("") String query,
      @Nullable String project,
      @Help("How many; default 10, or 30 on the command line") @Default("30")
          @Nullable Integer limit)
      implements KnowledgeOperation<List<Fragment>> {
    @Override
    public List<Fragment> run(StoreAccess access) {
      return new Graph(access).search(this);
    }
  }

  public record Related(
      @Help("A fragment's name") @Positional("FRAGMENT") String entity,
      @Nullable String project,
      @Help("How many; default 10, or 30 on the command line") @Default("30")
          @Nullable Integer limit)
      implements KnowledgeOperation<List<Passage>> {
    @Override
    public List<Passage> run(StoreAccess access) {
      return new Graph(access).related(this);
    }
  }

  public record Read(
      @Nullable String project,
      @Help("Default 500, at most 2000") @Nullable Integer limit,
      @Nullable Integer offset)
      implements KnowledgeOperation<Page> {
    @Override
    public Page run(StoreAccess access) {
      return new Graph(access).read(this);
    }
  }

  public record Link(
      String project,
      @Help("The finding's id, or part of its text") @Positional("FINDING") String findingText,
      @Help("The fragment's name") @Positional("FRAGMENT") String entity,
      @Help("Default: mentions") @Nullable String relation,
      @Help("Default: fragment") @NoOption @Nullable String entityType)
      implements KnowledgeOperation.Change<Linked> {
    @Override
    public Linked run(StoreAccess access) {
      return new Graph(access).link(this);
    }
  }

  public record Shared(
      @Help("A fragment's name") String entity,
      @Nullable String excludeProject,
      @Help("Default 20") @Nullable Integer limit)
      implements KnowledgeOperation<List<Occurrence>> {
    @Override
    public List<Occurrence> run(StoreAccess access) {
      return new Graph(access).shared(this);
    }
  }

  public record Draw(@Nullable String project, int limit)
      implements KnowledgeOperation<GraphDrawing> {
    @Override
    public GraphDrawing run(StoreAccess access) { // An entry opens by its id in the index.
      KnowledgeIndexer.of(access.storage()).catchUp(access);
      return new Graph(access).draw(new Read(project, limit, null));
    }
  }

  /** {@code refCount} counts findings, tasks and sections; {@code docs} are their files. */
  public record Fragment(String id, String name, String type, int refCount, List<String> docs) {}

  public record Page(List<Fragment> fragments, int total, boolean hasMore, int offset, int limit) {}

  public record Passage(
      ItemId id, String sourceDoc, String snippet, String relation, Note.Status status) {}

  public record Occurrence(String fragment, String project, String docKey) {}

  public record Linked(
      String entity, String entityType, String sourceDoc, String relType, String finding) {}

  private final StoreAccess access;

  public Graph(StoreAccess access) {
    this.access = access;
  }

  public List<Fragment> search(Find request) {
    String wanted = Fragments.normal(request.query());
    return fragments(request.project()).stream()
        .filter(fragment -> fragment.name().contains(wanted))
        .sorted(Comparator.comparing(fragment -> !fragment.name().equals(wanted)))
        .limit(limit(request.limit(), 10))
        .toList();
  }

  public List<Passage> related(Related request) {
    Map<ItemId, Passage> passages = new LinkedHashMap<>();
    naming(request.entity(), request.project())
        .forEach(
            mention ->
                passages.put(
                    mention.note().id(),
                    new Passage(
                        mention.note().id(),
                        mention.note().origin().path(),
                        Texts.cut(mention.note().text(), 500),
                        mention.relation(),
                        mention.note().status())));
    return passages.values().stream().limit(limit(request.limit(), 10)).toList();
  }

  public Page read(Read request) {
    List<Fragment> all = fragments(request.project());
    int offset = Math.clamp(requireNonNullElse(request.offset(), 0), 0, all.size());
    int limit = limit(request.limit(), 500);
    return new Page(
        all.stream().skip(offset).limit(limit).toList(),
        all.size(),
        offset + limit < all.size(),
        offset,
        limit);
  }

  public List<Occurrence> shared(Shared request) {
    return naming(request.entity(), null)
        .map(
            mention ->
                new Occurrence(
                    mention.fragment(),
                    mention.note().origin().project(),
                    mention.note().origin().path()))
        .filter(found -> !found.project().equalsIgnoreCase(request.excludeProject()))
        .distinct()
        .limit(limit(request.limit(), 20))
        .toList();
  }

  /** Projects, their entries and the fragments that those name. The limit counts entries. */
  public GraphDrawing draw(Read request) {
    return GraphDrawing.of(
        access.projectFolders(request.project()).stream()
            .flatMap(projectFolder -> Mentions.notes(access, projectFolder).stream())
            .toList(),
        mentions(request.project()).toList(),
        limit(request.limit(), 500));
  }

  public Linked link(Link request) {
    ProjectFolder projectFolder = access.projectFolder(request.project());
    return access.write(
        projectFolder,
        "link_findings",
        writer -> {
          LocatedEntry<Finding> finding =
              EntryRef.of(null, request.findingText())
                  .among(
                      Note.Kind.FINDING,
                      new Findings(access)
                          .in(projectFolder).stream()
                              .filter(one -> !one.entry().isHistory())
                              .toList());
          Linked link =
              new Linked(
                  word(writer, "entity", request.entity()),
                  word(writer, "entity_type", requireNonNullElse(request.entityType(), "fragment")),
                  projectFolder.path(finding.file()),
                  word(
                      writer,
                      "relation",
                      requireNonNullElse(request.relation(), Mentions.MENTIONS)),
                  finding.entry().key());
          access
              .local()
              .edit(
                  Mentions.LINKS,
                  file ->
                      MarkdownLines.of(
                          JsonAndYaml.indented(
                                  Stream.concat(
                                          JsonAndYaml.parse(Mentions.LINKS, file.text())
                                              .valueStream(),
                                          Stream.of(JsonAndYaml.JSON.<JsonNode>valueToTree(link)))
                                      .distinct()
                                      .toList())
                              + "\n"));
          writer.log(finding.entry().key());
          return link;
        });
  }

  /**
   * The most mentioned first. A type that a person gave outranks a guessed one, and is read last.
   */
  private List<Fragment> fragments(@Nullable String project) {
    return mentions(project)
        .collect(Collectors.groupingBy(Mentions.Mention::fragment))
        .entrySet()
        .stream()
        .map(
            named ->
                new Fragment(
                    "fragment:" + named.getKey(),
                    named.getKey(),
                    named.getValue().getLast().type(),
                    (int)
                        named.getValue().stream()
                            .map(mention -> mention.note().id())
                            .distinct()
                            .count(),
                    named.getValue().stream()
                        .map(mention -> mention.note().origin().path())
                        .distinct()
                        .toList()))
        .sorted(
            Comparator.comparingInt(Fragment::refCount).reversed().thenComparing(Fragment::name))
        .toList();
  }

  private Stream<Mentions.Mention> naming(String entity, @Nullable String project) {
    String wanted = Fragments.normal(entity);
    return mentions(project).filter(mention -> mention.fragment().equals(wanted));
  }

  private Stream<Mentions.Mention> mentions(@Nullable String project) {
    return access.projectFolders(project).stream()
        .flatMap(projectFolder -> Mentions.of(access, projectFolder).stream());
  }

  private static String word(StoreWriter writer, String what, String text) {
    return Fragments.normal(writer.text(what, text, 200));
  }

  private static int limit(@Nullable Integer given, int fallback) {
    return Math.clamp(requireNonNullElse(given, fallback), 1, MOST);
  }
}
