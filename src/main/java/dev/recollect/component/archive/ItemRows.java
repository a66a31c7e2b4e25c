package dev.recollect.component.archive;

import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Json;
import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** How an item maps to a row of {@code items}. */
final class ItemRows {
  static final String SELECT = "SELECT type, project, body FROM items ";

  /** Damage can leave a body well formed but short of a field, which must not pass as a null. */
  private static final JsonMapper BODIES =
      Json.MAPPER
          .rebuild()
          .annotationIntrospector(
              new JacksonAnnotationIntrospector() {
                @Override
                public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
                  return member instanceof AnnotatedParameter parameter
                      && parameter.getDeclaringClass().isRecord()
                      && isRequired(
                          ((Executable) parameter.getMember())
                              .getParameters()[parameter.getIndex()]);
                }
              })
          .build();

  /** A {@code WHERE} clause and its arguments. */
  record Where(String clause, List<Object> arguments) {}

  private ItemRows() {}

  static Optional<Stored> get(Sql sql, ItemId id) {
    return sql.first(
        SELECT + "WHERE id = ? AND type = ?", ItemRows::read, id.hash(), id.type().label());
  }

  static Stored read(ResultSet row) throws SQLException {
    SourceType type = SourceType.parse(row.getString(1));
    Class<? extends Item> shape =
        switch (type) {
          case AGENT_TURN -> Turn.class;
          case CODE -> CodeChunk.class;
          case COMMIT -> Commit.class;
          case ISSUE -> SolvedIssue.class;
          case NOTE -> Note.class;
        };
    return new Stored(row.getLong(2), BODIES.readValue(row.getBytes(3), shape));
  }

  /** Reads the columns {@code type, id}. */
  static ItemId readId(ResultSet row) throws SQLException {
    return new ItemId(SourceType.parse(row.getString(1)), row.getLong(2));
  }

  private static boolean isRequired(Parameter field) {
    return !field.getType().isPrimitive()
        && !field.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  static Where where(ItemSelection selection) {
    StringJoiner clause = new StringJoiner(" AND ", "WHERE ", " ").setEmptyValue("");
    List<Object> arguments = new ArrayList<>();
    BiConsumer<String, @Nullable Object> require =
        (condition, value) -> {
          if (value != null) {
            clause.add(condition);
            arguments.add(value);
          }
        };
    // With a session, its index is the narrow one, and naming the type would tempt the planner
    // away.
    require.accept(
        "type = ?",
        selection.type() == null || selection.session() != null ? null : selection.type().label());
    if (selection.project() != null) {
      clause.add(selection.project().condition());
      arguments.addAll(selection.project().arguments());
    }
    require.accept("session = ?", selection.session());
    require.accept(
        "time >= ?", selection.since() == null ? null : selection.since().toEpochMilli());
    require.accept(
        "time < ?", selection.before() == null ? null : selection.before().toEpochMilli());
    return new Where(clause.toString(), arguments);
  }
}
