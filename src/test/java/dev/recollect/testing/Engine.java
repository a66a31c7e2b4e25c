package dev.recollect.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A database program on loopback, with its files in a folder of its own. It ends with this process
 * at the latest.
 */
public abstract class Engine implements AutoCloseable {
  /** Neither engine runs as root. */
  private static final boolean ROOT = new com.sun.security.auth.module.UnixSystem().getUid() == 0;

  private static final int NOBODY = 65534;

  final Path installed;
  final Path folder;
  final int port = Served.freePort();
  Process process;

  Engine(String name) {
    Path prefix = TestHome.CACHE.resolve(name);
    assumeTrue(
        Files.isDirectory(prefix.resolve("bin")),
        "needs " + name + ", which scripts/install-engines installs");
    installed = Product.unchecked(prefix::toRealPath);
    folder = Product.unchecked(() -> handOver(Files.createTempDirectory("recollect-" + name)));
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** Writes a file that only the engine can read. */
  final Path write(String name, String content) {
    return Product.unchecked(
        () ->
            handOver(
                Files.setPosixFilePermissions(
                    Files.writeString(folder.resolve(name), content),
                    PosixFilePermissions.fromString("rw-------"))));
  }

  final Process launch(Map<String, String> variables, String... command) {
    Stream<String> user =
        ROOT
            ? Stream.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups")
            : Stream.empty();
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(user, Stream.of(command)).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("output").toFile()));
    builder.environment().clear();
    builder
        .environment()
        .putAll(Map.of("PATH", "/usr/bin:/bin", "HOME", folder.toString(), "LC_ALL", "C.UTF-8"));
    builder.environment().putAll(variables);
    return Product.unchecked(builder::start);
  }

  final void awaitStart(BooleanSupplier answers) {
    Product.eventually(
        "the engine answers",
        () -> {
          assertThat(process.isAlive()).as(this::output).isTrue();
          return answers.getAsBoolean();
        });
  }

  final String output() {
    return Product.unchecked(() -> Files.readString(folder.resolve("output")));
  }

  /** Sends a signal by its name, such as STOP. */
  public final void signal(String name) {
    assertThat(
            Product.exitCode(
                Product.unchecked(
                    () ->
                        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                            .start())))
        .isZero();
  }

  public final ProcessHandle handle() {
    return process.toHandle();
  }

  /** The signal that ends it at once, with its child processes. */
  abstract String fatalSignal();

  /** Ends it with no chance to save anything. */
  public final void crash() {
    if (process != null && process.isAlive()) {
      signal(fatalSignal());
      Product.exitCode(process);
    }
  }

  @Override
  public final void close() {
    crash();
    try {
      org.apache.lucene.util.IOUtils.rm(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path handOver(Path path) throws IOException {
    return ROOT ? Files.setAttribute(path, "unix:uid", NOBODY) : path;
  }
}
