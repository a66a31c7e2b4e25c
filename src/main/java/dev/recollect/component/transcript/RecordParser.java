package dev.recollect.component.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.util.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Picks the keys that a reader knows out of a JSON record, and skips the rest. Most bytes of a log
 * are tool results that nobody keeps, so bulky strings are decoded only when they are asked for.
 */
public final class RecordParser {
  /** Of a longer string only the two ends are decoded, so that it never sits on the heap whole. */
  private static final int MAX_STRING_BYTES = 8 << 20;

  private static final int END_BYTES = 3 << 20;
  private static final Set<String> BULKY =
      Set.of("content", "output", "aggregated_output", "result");

  /** The keys of these objects are data: the paths that a patch changed, and questions. */
  private static final Set<String> KEYED_BY_DATA = Set.of("changes", "answers");

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(LineSplitter.MAX_BYTES / 2).build())
          .build();

  @SuppressWarnings("ArrayRecordComponent") // A view that is never compared.
  private record Slice(byte[] bytes, int start, int end) {
    static Slice of(String json) {
      byte[] bytes = json.getBytes(UTF_8);
      return new Slice(bytes, 0, bytes.length);
    }

    String lenientText() {
      return new String(bytes, start, length(), UTF_8);
    }

    int length() {
      return end - start;
    }

    JsonParser open() {
      return JSON.createParser(ObjectReadContext.empty(), bytes, start, length());
    }
  }

  private final Set<String> keys;

  /** Takes the wanted keys, at whatever depth, separated by white space. */
  public RecordParser(String keys) {
    this.keys = new HashSet<>(List.of(keys.strip().split("\\s+")));
  }

  public static JsonParser open(InputStream utf8) {
    return JSON.createParser(ObjectReadContext.empty(), utf8);
  }

  /** Missing unless the bytes are one JSON value. The value refers to the array. */
  public RecordValue parse(byte[] bytes, int start, int end) {
    RecordValue value = parse(new Slice(bytes, start, end));
    if (value.exists() || end - start > MAX_STRING_BYTES) {
      return value;
    }
    // A stray byte of another encoding should cost a character, not the record.
    return parse(new String(bytes, start, end - start, UTF_8));
  }

  /** A small file that is one value; missing if it cannot be read, or would not fit the heap. */
  public RecordValue parse(Path file) {
    try {
      return Files.size(file) > LineSplitter.MAX_BYTES / 2
          ? RecordValue.MISSING
          : parse(TextFiles.read(file));
    } catch (IOException _) {
      return RecordValue.MISSING;
    }
  }

  public RecordValue parse(String json) {
    return parse(Slice.of(json));
  }

  private RecordValue parse(Slice slice) {
    try (JsonParser parser = slice.open()) {
      parser.nextToken();
      RecordValue value = read(parser, "", slice);
      return parser.nextToken() == null ? value : RecordValue.MISSING;
    } catch (JacksonException _) {
      return RecordValue.MISSING;
    }
  }

  /** The value at which a streaming parser stands. */
  RecordValue read(JsonParser parser) {
    return read(parser, "", null);
  }

  private RecordValue read(JsonParser parser, String key, @Nullable Slice source) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser, KEYED_BY_DATA.contains(key), source);
      case START_ARRAY -> {
        List<RecordValue> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser, key, source));
        }
        yield new RecordValue(items);
      }
      case VALUE_STRING ->
          source != null && (BULKY.contains(key) || source.length() > MAX_STRING_BYTES)
              ? undecoded(source, (int) parser.currentTokenLocation().getByteOffset())
              : new RecordValue(parser.getString());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new RecordValue(parser.getNumberValue());
      case VALUE_TRUE, VALUE_FALSE -> new RecordValue(parser.getBooleanValue());
      case null, default -> RecordValue.MISSING;
    };
  }

  private RecordValue object(JsonParser parser, boolean everyKey, @Nullable Slice source) {
    Map<String, RecordValue> fields = new LinkedHashMap<>();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      parser.nextToken();
      if (everyKey || keys.contains(key)) {
        fields.put(key, read(parser, key, source));
      } else {
        parser.skipChildren();
      }
    }
    return new RecordValue(fields);
  }

  private static RecordValue undecoded(Slice source, int offset) {
    Supplier<String> text =
        () -> decode(new Slice(source.bytes, source.start + offset, source.end));
    return new RecordValue(text);
  }

  /** Decodes the string whose opening quote starts the slice. */
  private static String decode(Slice rest) {
    byte[] bytes = rest.bytes;
    if (rest.length() > MAX_STRING_BYTES) {
      int first = rest.start + 1;
      int headEnd = first;
      int at = first;
      for (; bytes[at] != '"'; at += bytes[at] == '\\' ? 2 : 1) {
        if (at - first < END_BYTES && isGap(bytes, at)) {
          headEnd = at;
        }
      }
      if (at - first > MAX_STRING_BYTES) {
        int tailStart = at - END_BYTES;
        while (tailStart < at && !isGap(bytes, tailStart)) {
          tailStart++;
        }
        return Truncation.join(decodePart(bytes, first, headEnd), decodePart(bytes, tailStart, at));
      }
      return decodePart(bytes, first, at);
    }
    try {
      return string(rest);
    } catch (JacksonException _) {
      // Skipping a string checks its encoding less strictly than decoding it does.
      return string(Slice.of(rest.lenientText()));
    }
  }

  private static String string(Slice quoted) {
    try (JsonParser parser = quoted.open()) {
      parser.nextToken();
      return parser.getString();
    }
  }

  private static boolean isGap(byte[] bytes, int at) {
    return bytes[at] == ' ' || (bytes[at] == '\\' && bytes[at + 1] == 'n' && bytes[at - 1] != '\\');
  }

  private static String decodePart(byte[] bytes, int start, int end) {
    return string(Slice.of('"' + new Slice(bytes, start, end).lenientText() + '"'));
  }
}
