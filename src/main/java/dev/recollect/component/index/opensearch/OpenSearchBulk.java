package dev.recollect.component.index.opensearch;

import dev.recollect.base.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Writes to OpenSearch in bulk, and looks at the outcome of every item. Used by one thread. */
final class OpenSearchBulk {
  private static final Logger LOG = Logger.getLogger(OpenSearchBulk.class.getName());
  private static final int BYTES_PER_REQUEST = 4 << 20;
  private static final Set<String> UNINDEXABLE =
      Set.of("mapper_parsing_exception", "illegal_argument_exception");

  private final OpenSearch cluster;
  private final String alias;
  private final List<String> waiting = new ArrayList<>();
  private int size;

  OpenSearchBulk(OpenSearch cluster, String alias) {
    this.cluster = cluster;
    this.alias = alias;
  }

  /** OpenSearch refuses a version below the one it has, so late and repeated writes do no harm. */
  void put(String id, long version, Object source) {
    add(action("index", id, version) + Json.MAPPER.writeValueAsString(source) + "\n");
  }

  void remove(String id, long version) {
    add(action("delete", id, version));
  }

  /** Returns when every item is stored on all copies. Those turned away for load are sent again. */
  void flush() {
    for (int attempt = 1; !waiting.isEmpty(); attempt++) {
      JsonNode items =
          cluster
              .call(
                  "POST",
                  "/" + alias + "/_bulk?require_alias=true&timeout=5s",
                  String.join("", waiting).getBytes(java.nio.charset.StandardCharsets.UTF_8))
              .path("items");
      List<String> again =
          IntStream.range(0, waiting.size())
              .filter(i -> isTurnedAway(items.path(i)))
              .mapToObj(waiting::get)
              .toList();
      waiting.clear();
      waiting.addAll(again);
      if (!again.isEmpty()) {
        OpenSearch.backOff(attempt);
      }
    }
    size = 0;
  }

  private static boolean isTurnedAway(JsonNode item) {
    JsonNode outcome = item.has("delete") ? item.path("delete") : item.path("index");
    int status = outcome.path("status").asInt(500);
    String error = outcome.at("/error/type").asString("");
    if (status == 400 && UNINDEXABLE.contains(error)) {
      // No retry can help, and one such entry must not hold up all that follow. `verify` reports
      // it.
      LOG.warning(
          () ->
              "OpenSearch cannot index %s (%s)".formatted(outcome.path("_id").asString(""), error));
      return false;
    }
    boolean done = status < 300 || status == 409 || (status == 404 && error.isEmpty());
    if (!done && status != OpenSearch.BUSY) {
      OpenSearch.checked(new OpenSearch.Reply(status, outcome));
    }
    return !done;
  }

  private void add(String lines) {
    waiting.add(lines);
    size += lines.length();
    if (size >= BYTES_PER_REQUEST) {
      flush();
    }
  }

  private static String action(String verb, String id, long version) {
    return Json.MAPPER.writeValueAsString(
            Map.of(verb, Map.of("_id", id, "version", version, "version_type", "external_gte")))
        + "\n";
  }
}
