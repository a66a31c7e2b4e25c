package dev.recollect.base.util;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes records of one class apart and builds them, by reflection. */
public record RecordType<T>(Constructor<T> constructor, List<RecordComponent> components) {
  private static final ClassValue<RecordType<?>> TYPES =
      new ClassValue<>() {
        @Override
        protected RecordType<?> computeValue(Class<?> type) {
          return read(type);
        }
      };

  @SuppressWarnings("unchecked") // The cache is keyed by the class.
  public static <T> RecordType<T> of(Class<T> type) {
    return (RecordType<T>) TYPES.get(type);
  }

  public static boolean isOptional(RecordComponent component) {
    return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  public List<@Nullable Object> valuesOf(Object record) {
    List<@Nullable Object> values = new ArrayList<>(components.size());
    try {
      for (RecordComponent component : components) {
        values.add(component.getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read a " + record.getClass().getName(), e);
    }
    return values;
  }

  /** What the record's own validation throws is passed on, since it speaks to the caller. */
  public T create(List<@Nullable Object> values) {
    try {
      return constructor.newInstance(values.toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot make a " + constructor.getName(), e);
    }
  }

  private static <T> RecordType<T> read(Class<T> type) {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    components.forEach(component -> component.getAccessor().setAccessible(true));
    try {
      Constructor<T> constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return new RecordType<>(constructor, components);
    } catch (NoSuchMethodException e) {
      throw new LinkageError("every record has a canonical constructor", e);
    }
  }
}
