package dev.recollect.survival;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.Texts;
import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Mounts and a network of a test's own, with a user whose every command runs among them. */
final class Namespace implements AutoCloseable {
  final Product user;
  private final Process keeper;
  private final Path enter;

  Namespace(Path scratch) throws IOException {
    assumeTrue(
        new Product(scratch)
                .execute(
                    scratch, "", "sh", "-c", "unshare -rmn ip link set lo up && command -v nsenter")
                .code()
            == 0,
        "needs Linux user namespaces, unshare, nsenter and ip");
    keeper =
        new ProcessBuilder(
                "unshare", "-rmn", "sh", "-c", "ip link set lo up && echo ready && exec cat")
            .start();
    assertThat(keeper.inputReader(UTF_8).readLine()).isEqualTo("ready");
    enter =
        script(
            scratch.resolve("enter"),
            "exec nsenter -t "
                + keeper.pid()
                + " -U -m -n --preserve-credentials sh -c 'cd \"$0\" && exec \"$@\"' \"$PWD\" \"$@\"");
    user =
        new Product(
            scratch,
            script(
                scratch.resolve("recollect"),
                "exec %s %s \"$@\""
                    .formatted(
                        Texts.shellWord(enter.toString()),
                        Texts.shellWord(Path.of("recollect").toAbsolutePath().toString()))));
  }

  static Path script(Path file, String line) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(file, "#!/bin/sh\n" + line + "\n"),
        PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  /** Runs shell commands, which must succeed, in the user's home. */
  String sh(String commands) {
    Product.Outcome outcome =
        user.execute(user.home(), "", enter.toString(), "sh", "-ec", commands);
    assertThat(outcome.code()).as(outcome.err()).isZero();
    return outcome.out();
  }

  @Override
  public void close() {
    user.run("daemon", "stop");
    user.close();
    keeper.destroy();
  }
}
