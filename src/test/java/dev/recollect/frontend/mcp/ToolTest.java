package dev.recollect.frontend.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Json;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.host.daemon.AccessMode;
import dev.recollect.host.daemon.LazyServices;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

final class ToolTest {
  private static final ToolInvocation CALL =
      new ToolInvocation(
          new Environment(Map.of("HOME", "/home/someone"), Path.of("/")),
          new OperationRunner(new LazyServices(Path.of("unused"), () -> AccessMode.READ_ONLY)),
          "key");

  record Place(String path, @Nullable Integer line) {
    Place {
      if (path.isEmpty()) {
        throw new UsageException("give a path");
      }
    }
  }

  record Query(
      @Help("What to find") String text,
      @Nullable Double minScore,
      @Nullable Boolean exact,
      @Nullable SourceType type,
      @Nullable List<Place> places,
      @Nullable JsonNode extra) {}

  record Dated(Instant when) {}

  private final List<Query> received = new ArrayList<>();
  private final Tool<Query> tool =
      new Tool<>(
          "find",
          "Finds",
          Query.class,
          ToolEffect.READ,
          (_, query) -> {
            received.add(query);
            return ToolResult.text(query.text().substring(1));
          });

  @Test
  void schemaFollowsTheRecord() {
    assertThat(Json.MAPPER.<JsonNode>valueToTree(tool.inputSchema()))
        .isEqualTo(
            Json.MAPPER.readTree(
                """
                {"type": "object", "required": ["text"], "properties": {
                  "text": {"type": "string", "description": "What to find"},
                  "min_score": {"type": "number"},
                  "exact": {"type": "boolean"},
                  "type": {"type": "string", "enum": ["agent_turn", "code", "commit", "note", "issue"]},
                  "places": {"type": "array", "items": {"type": "object", "required": ["path"],
                    "properties": {"path": {"type": "string"}, "line": {"type": "integer"}}}},
                  "extra": {}}}
                """));
  }

  @Test
  void typeThatJsonCannotHoldIsNamed() {
    assertThatThrownBy(() -> JsonShape.of(Dated.class)).hasMessageContaining("Instant");
  }

  @Test
  void readsWhatModelsCommonlySend() {
    invoke("{'text': 404, 'min_score': '0.5', 'exact': 'True', 'type': 'Agent-Turn'}");
    invoke("{'text': 'a', 'type': '', 'exact': null, 'places': {'path': 'p', 'line': 3.0}}");
    assertThat(received)
        .containsExactly(
            new Query("404", 0.5, true, SourceType.AGENT_TURN, null, null),
            new Query("a", null, null, null, List.of(new Place("p", 3)), null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                                     | 'text' is required: What to find
          {'text': ['a']}                                        | 'text' must be a string
          {'text': 'a', 'typo': 1}                               | unknown argument 'typo'; use: text, min_score
          {'text': 'a', 'exact': 'maybe'}                        | 'exact' must be true or false
          {'text': 'a', 'min_score': 'NaN'}                      | 'min_score' must be a number
          {'text': 'a', 'type': 'mail'}                          | use one of: agent_turn
          {'text': 'a', 'places': [{'path': 'p', 'line': 1.5}]}  | 'places[0].line' must be a whole number
          {'text': 'a', 'places': [{'path': 'p', 'line': 1e99}]} | 'places[0].line' must be a whole number
          {'text': 'a', 'places': [null]}                        | 'places[0]' must be an object
          {'text': 'a', 'places': [{'path': ''}]}                | give a path
          {'text': ''}                                           | unexpected StringIndexOutOfBounds
          """)
  void failuresSayWhatToDo(String arguments, String message) {
    ToolResult result = invoke(arguments);
    assertThat(result.isError()).isTrue();
    assertThat(result.text()).hasLineCount(1).contains(message);
  }

  private ToolResult invoke(String arguments) {
    return tool.invoke(
        CALL, Json.MAPPER.readerForMapOf(Object.class).readValue(arguments.replace('\'', '"')));
  }
}
