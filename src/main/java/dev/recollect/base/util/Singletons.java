package dev.recollect.base.util;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * State that outlives a request, one object of each type, made when it is first asked for.
 * Thread-safe.
 */
public final class Singletons {
  private final Map<Class<?>, Object> objects = new ConcurrentHashMap<>();

  /** The maker must not ask this for another object. */
  public <T> T get(Class<T> type, Supplier<T> maker) {
    return type.cast(objects.computeIfAbsent(type, _ -> maker.get()));
  }
}
