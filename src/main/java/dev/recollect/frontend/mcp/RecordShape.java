package dev.recollect.frontend.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.RecordType;
import dev.recollect.base.util.Texts;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.NamingStrategyImpls;

/** A record as a JSON object, with a property for each component. */
record RecordShape(RecordType<?> type, List<Property> properties) implements JsonShape {
  private static final ClassValue<RecordShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
          return derive(type);
        }
      };

  record Property(String name, JsonShape shape, boolean optional, @Nullable Help help) {
    static Property of(RecordComponent component) {
      JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
      return new Property(
          renamed != null
              ? renamed.value()
              : NamingStrategyImpls.SNAKE_CASE.translate(component.getName()),
          JsonShape.of(component.getGenericType()),
          RecordType.isOptional(component),
          component.getAnnotation(Help.class));
    }

    Map<String, Object> schema() {
      Map<String, Object> schema = new LinkedHashMap<>(shape.schema());
      if (help != null) {
        schema.put("description", help.value());
      }
      return schema;
    }

    @Nullable Object read(String prefix, JsonNode value) {
      boolean blank = value.isString() && value.asString().isEmpty() && shape != Scalar.STRING;
      if (!value.isMissingNode() && !value.isNull() && !blank) {
        return shape.read(prefix + name, value);
      }
      if (optional) {
        return null;
      }
      throw new UsageException(
          "'%s%s' is required%s".formatted(prefix, name, help == null ? "" : ": " + help.value()));
    }
  }

  static RecordShape of(Class<?> type) {
    return SHAPES.get(type);
  }

  private static RecordShape derive(Class<?> type) {
    RecordType<?> record = RecordType.of(type);
    return new RecordShape(record, record.components().stream().map(Property::of).toList());
  }

  @Override
  public Map<String, Object> schema() {
    Map<String, Object> schemas = new LinkedHashMap<>();
    properties.forEach(property -> schemas.put(property.name(), property.schema()));
    List<String> required =
        properties.stream().filter(property -> !property.optional()).map(Property::name).toList();
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", schemas);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return schema;
  }

  @Override
  public Object read(String name, JsonNode value) {
    if (!value.isObject()) {
      throw JsonShape.mismatch(name, "an object", value);
    }
    String prefix = name.isEmpty() ? "" : name + ".";
    // A misspelt filter that was ignored would give a plausible, wrong answer.
    List<String> known = properties.stream().map(Property::name).toList();
    for (String given : value.propertyNames()) {
      if (!known.contains(given)) {
        throw new UsageException(
            "unknown argument '%s%s'; use: %s"
                .formatted(prefix, Texts.cut(given, 60), String.join(", ", known)));
      }
    }
    return type.create(
        Arrays.asList(
            properties.stream().map(p -> p.read(prefix, value.path(p.name()))).toArray()));
  }
}
