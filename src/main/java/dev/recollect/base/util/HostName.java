package dev.recollect.base.util;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** This machine's name. */
public final class HostName {
  private static final String NAME = lookUp(Path.of("/proc/sys/kernel/hostname"));

  private HostName() {}

  public static String get() {
    return NAME;
  }

  /** Java's own way asks a name server, which on macOS can take five seconds. */
  static String lookUp(Path kernel) {
    try {
      if (Files.isReadable(kernel)) {
        return TextFiles.read(kernel).strip();
      }
      StringBuilder printed = new StringBuilder();
      ChildProcess.start(new ProcessBuilder("hostname"), "", Duration.ofSeconds(2))
          .finish(output -> printed.append(TextFiles.decode(BoundedReads.bytes(output))));
      return Texts.given(printed.toString().strip()).orElse("unknown");
    } catch (IOException _) {
      return "unknown";
    }
  }
}
