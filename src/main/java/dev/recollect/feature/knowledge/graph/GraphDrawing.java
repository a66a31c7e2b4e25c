package dev.recollect.feature.knowledge.graph;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The graph as a page draws it. {@code omitted} counts the entries that did not fit. */
public record GraphDrawing(List<Node> nodes, List<Edge> edges, int omitted) {
  public enum Kind {
    PROJECT,
    FRAGMENT,
    ENTRY;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  /**
   * @param id for an entry, the id that {@code show} takes
   * @param type an entry's kind, such as finding, or a fragment's, such as library
   * @param project null for a fragment, which projects share
   * @param weight how many edges it has
   */
  public record Node(
      String id,
      Kind kind,
      String type,
      String label,
      @Nullable String project,
      Note.@Nullable Status status,
      int weight) {}

  /** From a project to an entry ({@code holds}), or from an entry to a fragment. */
  public record Edge(String from, String to, String relation) {}

  private static final int LONGEST_LABEL = 160;

  /** Entries that name fragments come first, then the newest. */
  static GraphDrawing of(List<Note> notes, List<Mentions.Mention> mentions, int mostEntries) {
    Map<ItemId, List<Mentions.Mention>> byNote =
        mentions.stream().collect(Collectors.groupingBy(mention -> mention.note().id()));
    Set<ItemId> seen = new HashSet<>();
    List<Note> ranked =
        notes.stream()
            .filter(note -> seen.add(note.id()))
            .sorted(
                Comparator.<Note, Boolean>comparing(note -> byNote.containsKey(note.id()))
                    .thenComparing(Note::time)
                    .reversed())
            .toList();
    Map<String, Node> nodes = new LinkedHashMap<>();
    Set<Edge> edges = new LinkedHashSet<>();
    for (Note note : ranked.subList(0, Math.min(mostEntries, ranked.size()))) {
      String project = note.origin().project();
      String id = note.id().toString();
      nodes.putIfAbsent(
          "project:" + project,
          new Node("project:" + project, Kind.PROJECT, "project", project, project, null, 0));
      nodes.put(
          id,
          new Node(
              id,
              Kind.ENTRY,
              note.kind().label(),
              Texts.cut(Texts.oneLine(note.text()), LONGEST_LABEL),
              project,
              note.status(),
              0));
      edges.add(new Edge("project:" + project, id, "holds"));
      for (Mentions.Mention mention : byNote.getOrDefault(note.id(), List.of())) {
        String fragment = "fragment:" + mention.fragment();
        nodes.put(
            fragment,
            new Node(fragment, Kind.FRAGMENT, mention.type(), mention.fragment(), null, null, 0));
        edges.add(new Edge(id, fragment, mention.relation()));
      }
    }
    Map<String, Integer> weights = new HashMap<>();
    edges.forEach(
        edge ->
            Stream.of(edge.from(), edge.to()).forEach(id -> weights.merge(id, 1, Integer::sum)));
    return new GraphDrawing(
        nodes.values().stream()
            .map(
                node ->
                    new Node(
                        node.id(),
                        node.kind(),
                        node.type(),
                        node.label(),
                        node.project(),
                        node.status(),
                        weights.getOrDefault(node.id(), 0)))
            .toList(),
        List.copyOf(edges),
        Math.max(0, ranked.size() - mostEntries));
  }
}
