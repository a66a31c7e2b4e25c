package dev.recollect.frontend.client;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.Provider;
import java.security.SecureRandomSpi;

/**
 * The client's one security provider. Opening any Unix socket makes the JDK ask for a random
 * source, and its own provider takes about 10 ms to list hundreds of algorithms that the client
 * never uses.
 */
final class RandomOnlyProvider extends Provider {
  private static final long serialVersionUID = 1;

  private RandomOnlyProvider() {
    super("OnlyRandom", "1", "The system's random device");
    putService(
        new Service(
            this, "SecureRandom", "NativePRNGNonBlocking", Device.class.getName(), null, null) {
          @Override
          public Object newInstance(Object unused) {
            return new Device();
          }
        });
  }

  /**
   * Makes it the only provider of this thread. The public way to add one would load the JDK's
   * tables after all.
   */
  static void useOnThisThread() {
    try {
      Class<?> list = Class.forName("sun.security.jca.ProviderList");
      Class.forName("sun.security.jca.Providers")
          .getMethod("beginThreadProviderList", list)
          .invoke(
              null,
              list.getMethod("newList", Provider[].class)
                  .invoke(null, (Object) new Provider[] {new RandomOnlyProvider()}));
    } catch (ReflectiveOperationException _) {
      // Without the launcher's --add-exports, or on a JDK that has changed, the start is merely
      // slower.
    }
  }

  private static final class Device extends SecureRandomSpi {
    private static final long serialVersionUID = 1;

    @Override
    protected void engineSetSeed(byte[] seed) {
      // The device seeds itself.
    }

    @Override
    protected void engineNextBytes(byte[] bytes) {
      try (DataInputStream device = new DataInputStream(new FileInputStream("/dev/urandom"))) {
        device.readFully(bytes);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    protected byte[] engineGenerateSeed(int length) {
      byte[] seed = new byte[length];
      engineNextBytes(seed);
      return seed;
    }
  }
}
