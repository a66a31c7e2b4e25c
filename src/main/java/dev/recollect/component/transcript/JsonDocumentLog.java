package dev.recollect.component.transcript;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.JacksonIOException;

/**
 * Streams a log that is one JSON object as if it were lines: each message is a record, and so is
 * each other field. A log may also be only the list of its messages.
 */
final class JsonDocumentLog implements Closeable {
  private static final Set<String> MESSAGE_LISTS = Set.of("messages", "items");

  private final JsonParser json;
  private final RecordParser parser;
  private boolean damaged;
  private boolean exhausted;

  JsonDocumentLog(InputStream utf8, RecordParser parser) {
    this.json =
        RecordParser.open(
            new FilterInputStream(utf8) {
              @Override
              public int read(byte[] target, int start, int length) throws IOException {
                int count = super.read(target, start, length);
                exhausted = count < 0;
                return count;
              }
            });
    this.parser = parser;
  }

  /** Null at the end, at damage, or where a file that is still being written stops. */
  @Nullable RecordValue next() throws IOException {
    try {
      return read();
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      damaged = !exhausted || json.streamReadContext().inRoot();
      return null;
    }
  }

  boolean isDamaged() {
    return damaged;
  }

  @Override
  public void close() {
    json.close();
  }

  private @Nullable RecordValue read() {
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      if (token == JsonToken.PROPERTY_NAME) {
        String key = json.currentName();
        if (json.nextToken() != JsonToken.START_ARRAY || !MESSAGE_LISTS.contains(key)) {
          RecordValue field = new RecordValue(Map.of(key, parser.read(json)));
          return new RecordValue(Map.of(LogReader.DOCUMENT_FIELD, field));
        }
      } else if (!token.isStructEnd() && !opensDocument(token)) {
        return parser.read(json);
      }
    }
    return null;
  }

  private boolean opensDocument(JsonToken token) {
    return token.isStructStart() && json.streamReadContext().getNestingDepth() == 1;
  }
}
