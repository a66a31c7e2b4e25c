package dev.recollect.survival;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.config.NativeLibraries;
import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.Texts;
import dev.recollect.component.embed.ModelStore;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.net.CookieManager;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Installs from a git URL and from an archive, and uses the result as a plain user with no Java.
 */
final class ReleaseTest {
  private static final Pattern NATIVE = Pattern.compile(".*\\.(so|dll|dylib|jnilib)");
  private static Path scratch;
  private static Path archive;

  @BeforeAll
  static void pack(@TempDir Path folder) throws IOException {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "needs Linux");
    scratch =
        Files.setPosixFilePermissions(
            folder.toRealPath(), PosixFilePermissions.fromString("rwxr-xr-x"));
    archive = Path.of(administer("scripts/release", scratch.toString()).strip());
  }

  /** Runs a command in the checkout, with what a build needs. */
  private static String administer(String... command) {
    Product owner = new Product(scratch.resolve("owner")).patientFor(Duration.ofMinutes(15));
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.matches("MAVEN_.*|SSL_.*|(?i).*_proxy")) {
                owner.set(name, value);
              }
            });
    Product.Outcome outcome = owner.execute(Path.of("").toAbsolutePath(), "", command);
    assertThat(outcome.code()).as(outcome.err()).isZero();
    return outcome.out();
  }

  private static Path install(String name, Object source) {
    Path prefix = scratch.resolve(name + " prefix");
    administer(
        "sh",
        "-c",
        "[ ! -d \"$0\" ] || chmod -R u+w \"$0\"; sh install.sh --prefix \"$0\" \"$1\" && chmod -R a-w \"$0\"",
        prefix.toString(),
        source.toString());
    return prefix;
  }

  /** Root gives up its rights. The PATH has the system's basic programs and git, but no Java. */
  private static Product userOf(Path prefix) throws IOException {
    Path own =
        Files.setPosixFilePermissions(
            Files.createTempDirectory(scratch, "user"),
            PosixFilePermissions.fromString("rwxr-xr-x"));
    Path bin = Files.createDirectory(own.resolve("bin"));
    administer(
        "sh",
        "-c",
        "for p in sh git readlink; do ln -s \"$(command -v $p)\" \"$0\"; done",
        bin.toString());
    Product user =
        new Product(
                own,
                Namespace.script(
                    own.resolve("run"),
                    """
        set -- env PATH=%s:%s recollect "$@"
        [ "$(id -u)" = 0 ] || exec "$@"
        chown -R 65534:65534 "$HOME" 2>/dev/null
        exec setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
        """
                        .formatted(
                            Texts.shellWord(prefix + "/bin"), Texts.shellWord(bin.toString()))))
            .unset("JAVA_HOME");
    TestRepo shop =
        TestRepo.at(user.home().resolve("shop"))
            .write("cart.py", "def walrus_total():\n    return 1\n");
    shop.commit("Add the cart");
    new TestConversation(user.home(), "one", shop.root())
        .asks("mend the walrus")
        .answers("Glued its tusk.")
        .save();
    Path model = Files.createDirectories(user.home().resolve(".cache/recollect"));
    TestModel.folder();
    administer("cp", "-R", TestHome.CACHE.resolve("recollect/models").toString(), model.toString());
    return user.unset("RECOLLECT_MODEL");
  }

  private static Path shopOf(Product user) {
    return user.home().resolve("shop");
  }

  private static void assertSearches(Product user) {
    assertThat(user.jsonIn(shopOf(user), "index", "--wait").path("model").asString())
        .isEqualTo(ModelStore.DEFAULT);
    assertThat(user.runIn(shopOf(user), "search", "repair a large sea mammal"))
        .contains("Glued its tusk.");
    assertThat(
            user.jsonIn(shopOf(user), "search", "walrus_total", "--type", "code")
                .at("/hits/0/symbol")
                .asString())
        .isEqualTo("walrus_total");
  }

  @Test
  void installsFromAGitUrl() throws IOException {
    try (Product user = userOf(install("git", Path.of("").toAbsolutePath().toUri()))) {
      assertSearches(user);
    }
  }

  @Test
  void installsFromAnArchiveAndAnUpgradeKeepsAgentsWired() throws Exception {
    Path prefix = install("archive", archive);
    Path build = prefix.resolve("lib/recollect/builds/current").toRealPath();
    assertThat(nativeLibraries(build))
        .isNotEmpty()
        .allMatch(name -> name.matches("(?i).*linux(?!-musl).*\\.so"))
        .noneMatch(name -> name.contains(NativeLibraries.isArm() ? "x86" : "aarch64"));
    try (Product user = userOf(prefix)) {
      assertSearches(user);
      user.run("init", "--yes", "--agent", "claude");
      Path settings = user.home().resolve(".claude/settings.json");
      String wiring = Files.readString(settings);
      assertThat(wiring).contains(prefix + "/lib/recollect/recollect");
      Process client = user.start(shopOf(user), "mcp");
      try (McpSession agent = new McpSession(client)) {
        agent.initialize(Map.of());
        assertThat(Files.readString(Path.of("/proc/" + client.pid() + "/maps")))
            .as("the client starts from its cache")
            .contains(build + "/client-runtime.aot");
        ProcessHandle before = user.daemon().orElseThrow();
        install("archive", archive);
        assertThat(user.run("doctor", "--json")).doesNotContain("\"failed\"");
        assertThat(user.daemon().orElseThrow()).isNotEqualTo(before);
        assertThat(agent.text("recall", Map.of("query", "walrus"))).contains("Glued its tusk.");
      }
      assertThat(settings).hasContent(wiring);
      assertThat(user.run("backup", "all.tar.gz")).startsWith("Backed up");
      Process page = user.start(user.home(), "ui", "--no-open", "--port", "0");
      assertServes(page, page.inputReader(UTF_8).readLine().replaceFirst(".*(http\\S+).*", "$1"));
      int port;
      try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = free.getLocalPort();
      }
      assertServes(
          user.start(user.home(), "serve", "--port", "" + port),
          "http://127.0.0.1:" + port + "/health");
    }
  }

  private static void assertServes(Process server, String address) {
    try (HttpClient client =
        HttpClient.newBuilder()
            .cookieHandler(new CookieManager())
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build()) {
      Product.eventually(
          address + " answers",
          () -> {
            try {
              return client
                      .send(
                          HttpRequest.newBuilder(URI.create(address)).build(),
                          HttpResponse.BodyHandlers.discarding())
                      .statusCode()
                  == 200;
            } catch (IOException | InterruptedException _) {
              return false;
            }
          });
    }
    server.destroy();
    Product.exitCode(server);
  }

  @Test
  void withoutANativeLibraryItDegradesAndSaysSo() throws IOException {
    Path prefix = install("bare", archive);
    administer("chmod", "-R", "u+w", prefix.toString());
    for (Map.Entry<String, String> missing :
        List.of(
            Map.entry("onnxruntime-", "ONNX Runtime"),
            Map.entry("tokenizers-", "tokenizer"),
            Map.entry("tree-sitter-0", "split by lines"))) {
      Path jar =
          FileTrees.children(prefix.resolve("lib/recollect/builds/current/lib")).stream()
              .filter(file -> file.getFileName().toString().startsWith(missing.getKey()))
              .findFirst()
              .orElseThrow();
      Path whole = Files.copy(jar, scratch.resolve(jar.getFileName()));
      try (var zip = FileSystems.newFileSystem(jar);
          Stream<Path> entries = Files.walk(zip.getPath("/"))) {
        for (Path entry :
            entries.filter(one -> NATIVE.matcher(one.toString()).matches()).toList()) {
          Files.delete(entry);
        }
      }
      try (Product user = userOf(prefix)) {
        Product.Outcome indexed = user.callIn(shopOf(user), "", "index", "--wait");
        assertThat(indexed.code()).as(indexed.err()).isZero();
        assertThat(indexed.err()).contains(missing.getValue());
        assertThat(user.runIn(shopOf(user), "search", "walrus"))
            .contains("Glued its tusk.", "cart.py");
      }
      Files.move(whole, jar, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private static List<String> nativeLibraries(Path build) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path jar : FileTrees.children(build.resolve("lib"))) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        zip.stream().map(ZipEntry::getName).filter(NATIVE.asMatchPredicate()).forEach(names::add);
      }
    }
    return names;
  }
}
