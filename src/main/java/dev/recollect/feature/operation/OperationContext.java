package dev.recollect.feature.operation;

import dev.recollect.base.config.Environment;

/** What a running operation may use: its caller, and the services of the host. */
public record OperationContext(Caller caller, ServiceLocator services) {
  /** The data home is opened when an operation first asks for a service that needs it. */
  public <T> T get(Class<T> service) {
    return services.get(service, caller.environment());
  }

  public Environment environment() {
    return caller.environment();
  }
}
