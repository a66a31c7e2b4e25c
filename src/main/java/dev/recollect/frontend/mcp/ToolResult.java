package dev.recollect.frontend.mcp;

import dev.recollect.base.util.Json;
import dev.recollect.component.privacy.Masker;
import org.jspecify.annotations.Nullable;

/**
 * What a tool returns.
 *
 * @param structured a value that is also sent as a JSON object, in the dialect of {@code Json}
 */
public record ToolResult(String text, @Nullable Object structured, boolean isError) {
  public static ToolResult text(String text) {
    return new ToolResult(text, null, false);
  }

  public static ToolResult error(String text) {
    return new ToolResult(text, null, true);
  }

  /** Its structured part becomes the plain maps and lists that the SDK can send. */
  ToolResult masked(Masker masker) {
    return new ToolResult(
        masker.maskReply(text),
        structured == null
            ? null
            : Json.MAPPER.readValue(
                masker.maskReply(Json.MAPPER.writeValueAsString(structured)), Object.class),
        isError);
  }
}
