package dev.recollect.base.config;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * Unpacks native libraries from their jars into the cache, once. Left to themselves, they would be
 * copied to the temporary folder at every start, and stay there after a crash.
 */
public final class NativeLibraries {
  private NativeLibraries() {}

  public static boolean isArm() {
    return System.getProperty("os.arch").equals("aarch64");
  }

  /** Whichever of the three names fits this operating system. */
  public static String bySystem(String linux, String mac, String windows) {
    String system = System.getProperty("os.name");
    return system.startsWith("Mac") ? mac : system.startsWith("Windows") ? windows : linux;
  }

  /**
   * A folder, named after the resources' content, that holds each under its own resource path. A
   * damaged file is replaced. Files appear in one step, so processes may race.
   */
  public static Path unpack(Path cache, String name, List<String> resources) throws IOException {
    long content = 0;
    for (String resource : resources) {
      content = content * 31 + entry(resource).getCrc();
    }
    Path folder = cache.toAbsolutePath().resolve(name + "-" + Long.toHexString(content));
    for (String resource : resources) {
      Path file = folder.resolve(resource);
      if (!Files.isRegularFile(file) || checksum(file) != entry(resource).getCrc()) {
        copy(resource, file);
      }
    }
    return folder;
  }

  private static void copy(String resource, Path file) throws IOException {
    Path parent = Files.createDirectories(requireNonNull(file.getParent()));
    Path temporary = Files.createTempFile(parent, "unpacking", "");
    try (InputStream stream = connect(resource).getInputStream()) {
      Files.copy(stream, temporary, StandardCopyOption.REPLACE_EXISTING);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static long checksum(Path file) throws IOException {
    try (CheckedInputStream stream =
        new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      stream.transferTo(OutputStream.nullOutputStream());
      return stream.getChecksum().getValue();
    }
  }

  private static JarEntry entry(String resource) throws IOException {
    return connect(resource).getJarEntry();
  }

  private static JarURLConnection connect(String resource) throws IOException {
    URL url = NativeLibraries.class.getResource("/" + resource);
    URLConnection connection = url == null ? null : url.openConnection();
    if (connection instanceof JarURLConnection jar) {
      return jar;
    }
    throw new IOException("it is not built for this system (no " + resource + ")");
  }
}
