package dev.recollect.frontend.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import dev.recollect.testing.Product.Outcome;
import dev.recollect.testing.ToyTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LauncherTest extends ToyTest {
  @Test
  void argumentsAndFoldersSurviveAnEnvironmentWithNoLocale() throws IOException {
    product.unset("JAVA_HOME").unset("HOME").unset("TZ").unset("RECOLLECT_MODEL");
    product.set("RECOLLECT_HOME", product.home().resolve("données").toString());
    Path folder = Files.createDirectory(product.home().resolve("josé 部署"));
    assertThat(product.run("echo", "回滚", "", "a  b", "@file", "*", "\"$x\""))
        .isEqualTo("回滚||a  b|@file|*|\"$x\"");
    assertThat(product.runIn(folder, "where")).startsWith(folder + "|");
    assertThat(product.run("variable", "LC_ALL")).isEqualTo("unset");
  }

  @Test
  void optionsForOtherJvmsAreKeptOutButReachTheCommand() {
    product.set("LC_ALL", "POSIX");
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      product.set(name, "-XX:+NoSuchOption");
      assertThat(product.call("variable", name)).isEqualTo(new Outcome(0, "-XX:+NoSuchOption", ""));
    }
    assertThat(product.run("variable", "LC_ALL")).isEqualTo("POSIX");
    assertThat(product.run("variable", "RECOLLECT_SAVED_LC_ALL")).isEqualTo("unset");
  }

  @Test
  void worksThroughAChainOfLinks() throws IOException {
    Path bin = Files.createDirectory(scratch.resolve("my bin"));
    Files.createSymbolicLink(scratch.resolve("first"), checkout.launcher());
    Path link = Files.createSymbolicLink(bin.resolve("rc"), Path.of("../first"));
    try (Product linked = checkout.product(scratch, link)) {
      assertThat(linked.run("where")).endsWith("|" + checkout.launcher());
    }
    Files.delete(link);
    Files.delete(scratch.resolve("first"));
  }

  @Test
  void clientCacheIsTrainedForThisJdk() throws IOException {
    Path cache = checkout.builds().resolve("current/client-" + Runtime.version() + ".aot");
    Path shortName = cache.resolveSibling("client-" + System.getProperty("java.version") + ".aot");
    assertThat(Files.exists(cache) ? cache : shortName).isNotEmptyFile();
  }

  @ParameterizedTest
  @CsvSource({
    "25.0.1+8-LTS, true",
    "25, true",
    "26-ea+3, true",
    "17.0.9+9, false",
    "1.8.0_392, false"
  })
  void takesOnlyARecentJdk(String version, boolean taken) throws IOException {
    Path jdk = Files.createDirectories(scratch.resolve("a jdk/bin")).getParent();
    Files.copy(checkout.launcher(), jdk.resolve("bin/javac"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.writeString(
        jdk.resolve("release"), "IMPLEMENTOR=\"A B\"\nJAVA_RUNTIME_VERSION=\"" + version + "\"\n");
    product.set("JAVA_HOME", jdk.toString());
    assertThat(withJdkScript("find_jdk; printf %s \"$jdk\"").out().equals(jdk.toString()))
        .isEqualTo(taken);
  }

  @Test
  void withNoJdkAndNoInstallerItPrintsOneCommand() {
    Outcome outcome = withJdkScript("PATH=/nowhere jdk_release=99; need_jdk");
    assertThat(outcome.code()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(1).contains("JDK 99 is needed", "install openjdk-99");
  }

  private Outcome withJdkScript(String commands) {
    Path script = checkout.launcher().resolveSibling("scripts/jdk.sh");
    return product.execute(scratch, "", "sh", "-c", ". \"$0\"; " + commands, script.toString());
  }
}
