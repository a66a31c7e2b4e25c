package dev.recollect.component.wiring;

import dev.recollect.base.util.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Something that was taken out of a file, with what is needed to put it back.
 *
 * @param path where it stood in a JSON file; a server's name in a TOML file
 */
public record RemovedEntry(Kind kind, List<String> path, String text) {
  public enum Kind {
    MEMBER,
    ELEMENT,
    TABLE,
    FILE
  }

  /** Whatever has taken its place meanwhile wins. */
  public String restoreTo(String file) {
    return switch (kind) {
      case FILE -> file.isBlank() ? text : file;
      case TABLE ->
          TomlText.server(file, path.getFirst()).isPresent() ? file : TomlText.append(file, text);
      case MEMBER -> {
        JsonText json = new JsonText(file);
        yield json.get(path).isMissingNode()
            ? json.put(path, Json.MAPPER.readTree(text)).text()
            : file;
      }
      case ELEMENT -> {
        JsonText json = new JsonText(file);
        JsonNode element = Json.MAPPER.readTree(text);
        yield json.get(path).valueStream().anyMatch(element::equals)
            ? file
            : json.append(path, element).text();
      }
    };
  }
}
