package dev.recollect.frontend.mcp;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * The JSON form of a Java type: its schema, and how to read it.
 *
 * <p>Reading forgives what models commonly send, such as {@code "5"} for 5 or one item for a list.
 * Anything else is a {@link UsageException} that names the argument.
 */
sealed interface JsonShape
    permits JsonShape.Scalar, JsonShape.Choice, JsonShape.ListOf, JsonShape.Any, RecordShape {
  Map<String, Object> schema();

  Object read(String name, JsonNode value);

  static JsonShape of(Type type) {
    if (type instanceof ParameterizedType generic && generic.getRawType().equals(List.class)) {
      return new ListOf(of(generic.getActualTypeArguments()[0]));
    }
    if (type instanceof Class<?> plain) {
      if (plain.isRecord()) {
        return RecordShape.of(plain);
      }
      if (plain.isEnum()) {
        return new Choice(List.of(plain.asSubclass(Enum.class).getEnumConstants()));
      }
      if (plain == JsonNode.class) {
        return new Any();
      }
      for (Scalar scalar : Scalar.values()) {
        if (plain == scalar.boxed || plain == scalar.primitive) {
          return scalar;
        }
      }
    }
    throw new IllegalArgumentException("a tool's request cannot hold a " + type.getTypeName());
  }

  static UsageException mismatch(String name, String expected, JsonNode value) {
    return new UsageException(
        "'%s' must be %s, not %s".formatted(name, expected, Texts.cut(value.toString(), 60)));
  }

  enum Scalar implements JsonShape {
    STRING(String.class, String.class, "a string"),
    INTEGER(Integer.class, int.class, "a whole number"),
    NUMBER(Double.class, double.class, "a number"),
    BOOLEAN(Boolean.class, boolean.class, "true or false");

    /** Parsing a number takes time quadratic in its digits. */
    private static final int MAX_NUMBER_LENGTH = 100;

    private final Class<?> boxed;
    private final Class<?> primitive;
    private final String expected;

    Scalar(Class<?> boxed, Class<?> primitive, String expected) {
      this.boxed = boxed;
      this.primitive = primitive;
      this.expected = expected;
    }

    @Override
    public Map<String, Object> schema() {
      return Map.of("type", Choices.label(this));
    }

    @Override
    public Object read(String name, JsonNode value) {
      if (value.isContainer() || value.isNull()) {
        throw mismatch(name, expected, value);
      }
      String text = value.asString();
      try {
        return switch (this) {
          case STRING -> text;
          case INTEGER -> number(text).intValueExact();
          case NUMBER -> number(text).doubleValue();
          case BOOLEAN ->
              switch (text.strip().toLowerCase(Locale.ROOT)) {
                case "true" -> true;
                case "false" -> false;
                default -> throw mismatch(name, expected, value);
              };
        };
      } catch (NumberFormatException | ArithmeticException _) {
        throw mismatch(name, expected, value);
      }
    }

    private static BigDecimal number(String text) {
      if (text.length() > MAX_NUMBER_LENGTH) {
        throw new NumberFormatException();
      }
      return new BigDecimal(text.strip());
    }
  }

  record Choice(List<Enum<?>> constants) implements JsonShape {
    @Override
    public Map<String, Object> schema() {
      List<String> labels = constants.stream().map(Choices::label).toList();
      return new TreeMap<>(Map.of("type", "string", "enum", labels));
    }

    @Override
    public Object read(String name, JsonNode value) {
      String text = (String) Scalar.STRING.read(name, value);
      return Choices.parse(name, text, constants.getFirst().getDeclaringClass());
    }
  }

  record ListOf(JsonShape item) implements JsonShape {
    @Override
    public Map<String, Object> schema() {
      return new TreeMap<>(Map.of("type", "array", "items", item.schema()));
    }

    @Override
    public Object read(String name, JsonNode value) {
      if (!value.isArray()) {
        return List.of(item.read(name, value));
      }
      return IntStream.range(0, value.size())
          .mapToObj(i -> item.read(name + "[" + i + "]", value.path(i)))
          .toList();
    }
  }

  record Any() implements JsonShape {
    @Override
    public Map<String, Object> schema() {
      return Map.of();
    }

    @Override
    public Object read(String name, JsonNode value) {
      return value;
    }
  }
}
