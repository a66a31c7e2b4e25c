package dev.recollect.host.server;

import dev.recollect.base.config.Environment;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.issue.Registry;
import dev.recollect.feature.issue.ServerRegistry;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.ServiceLocator;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a team server lends to the operations of one viewer. */
record ServerServices(Registry registry) implements ServiceLocator, ServerRegistry {
  @Override
  public <T> T get(Class<T> service, Environment environment) {
    return Stream.of(registry, this)
        .filter(service::isInstance)
        .map(service::cast)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("a server has no " + service.getName()));
  }

  @Override
  public boolean isWritable() {
    return true;
  }

  @Override
  public Viewer viewer() {
    return registry.viewer();
  }

  @Override
  public <T> T administer(Function<Archive, T> work) {
    return work.apply(registry.storage().archive());
  }
}
