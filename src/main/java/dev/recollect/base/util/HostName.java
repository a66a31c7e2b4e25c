package dev.recollect.base.util;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** This machine's name. */
public final class HostName {
  private static final String NAME = lookUp();

  private HostName() {}

  public static String get() {
    return NAME;
  }

  /** Java's own way asks a name server, so it comes last. */
  private static String lookUp() {
    Path kernel = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.isReadable(kernel)
          ? TextFiles.read(kernel).strip()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException _) {
      return "unknown";
    }
  }
}
