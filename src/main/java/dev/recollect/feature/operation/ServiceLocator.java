package dev.recollect.feature.operation;

import dev.recollect.base.config.Environment;

/** The long-lived objects that a host lends to operations, by their type. */
public interface ServiceLocator {
  <T> T get(Class<T> service, Environment environment);

  /** False beside another process's lock, or in a read-only folder. */
  boolean isWritable();
}
