package dev.recollect.feature.knowledge.store;

import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The files of a store that stay on one machine, under {@code .runtime}. Names are relative to that
 * folder.
 */
public record LocalState(Store store) {
  public static final String PREFERENCES = "install-preferences.json";
  private static final String FOLDER = ".runtime/";
  private static final long LONGEST_LOG = 8 << 20;

  public String path(String name) {
    return FOLDER + name;
  }

  public JsonNode data(String name) {
    return store.data(path(name));
  }

  public MarkdownLines read(String name) {
    return store.read(path(name));
  }

  public void edit(String name, UnaryOperator<MarkdownLines> change) {
    store.edit(path(name), change);
  }

  public void put(String name, Object value) {
    edit(name, _ -> MarkdownLines.of(JsonAndYaml.indented(value) + "\n"));
  }

  /** Changes a JSON object and keeps its other fields. */
  public void update(String name, Consumer<ObjectNode> change) {
    edit(name, file -> StoreWriter.updated(store.resolve(path(name)), file, change));
  }

  /** phren keeps checkpoints in a folder of their own. */
  public void putCheckpoint(String name, @Nullable Object value) {
    store.edit(
        ".sessions/" + name,
        _ ->
            value == null
                ? MarkdownLines.EMPTY
                : MarkdownLines.of(JsonAndYaml.indented(value) + "\n"));
  }

  /**
   * Adds a line to a log. A full log moves aside under the time of its last line, so none is lost.
   */
  public void append(String name, String line) {
    Path file = store.resolve(path(name));
    if (file.toFile().length() > LONGEST_LOG) {
      try {
        Files.move(
            file, file.resolveSibling(file.getFileName() + "." + System.currentTimeMillis()));
      } catch (IOException e) {
        throw store.failure("rotate", path(name), e);
      }
    }
    store.append(path(name), line);
  }
}
