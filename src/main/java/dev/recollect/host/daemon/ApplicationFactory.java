package dev.recollect.host.daemon;

import java.nio.file.Path;
import java.util.function.Supplier;

/** Makes the application for a data home. */
@FunctionalInterface
public interface ApplicationFactory {
  /**
   * Must be cheap, and touch no file.
   *
   * @param access creates the home and takes its lock when first asked, so a command that needs no
   *     data should not ask
   */
  Application open(Path home, Supplier<AccessMode> access);
}
