package dev.recollect.frontend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** The commands as a user runs them. */
final class CommandLineTest {
  private static Product product;
  private static TestRepo shop;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    product = new Product(scratch).set("RECOLLECT_MODEL", "none");
    shop = TestRepo.at(product.home().resolve("shop"));
    new TestConversation(product.home(), "session-1", shop.root())
        .asks("fix the docker mount")
        .answers("Added a volume.")
        .save();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  static Stream<CommandLine> everyCommand(CommandLine parent) {
    return parent.getSubcommands().values().stream()
        .distinct()
        .flatMap(command -> Stream.concat(Stream.of(command), everyCommand(command)));
  }

  @Test
  void everyCommandHasHelpWithAnExample() {
    assertThat(everyCommand(CommandCatalog.parser("")))
        .isNotEmpty()
        .allSatisfy(
            command -> assertThat(command.getUsageMessage()).contains("Example:", "--help"));
    assertThat(product.run("help", "forget")).startsWith("Usage: recollect forget");
  }

  @Test
  void searchShowAndSessionsAgree() {
    JsonNode hit = product.jsonIn(shop.root(), "search", "docker", "mount").get("hits").get(0);

    assertThat(hit.propertyNames())
        .contains(
            "id",
            "source_type",
            "repo",
            "citation",
            "title",
            "text",
            "time",
            "score",
            "agent",
            "session",
            "commits",
            "outcome");
    assertThat(product.json("show", hit.get("id").asString()).get("prompt").asString())
        .isEqualTo("fix the docker mount");
    assertThat(product.run("show", "session-1"))
        .contains("session-1, 1 turn:", "Q: fix the docker mount\n\nA: Added a volume.");
    assertThat(product.run("sessions"))
        .contains("claude  shop  session-1  1 turn  fix the docker mount");
    assertThat(product.json("stats").get("agents").get("claude").asInt()).isEqualTo(1);
  }

  @Test
  void badBatchLineDoesNotEndTheBatch() {
    String replies =
        product
            .callIn(
                shop.root(),
                "\uFEFF{\"query\": \"x\", \"since\": \"lately\"}\r\nnonsense\n\n{\"kk\": 1}\n{\"query\": \"volume\"}",
                "search",
                "--batch")
            .out();

    assertThat(
            replies
                .lines()
                .map(line -> List.copyOf(Json.MAPPER.readTree(line).propertyNames()).getFirst()))
        .containsExactly("error", "error", "error", "hits");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      serch               | 2 | did you mean search?
      serach              | 2 | did you mean search?
      config set modle x  | 2 | did you mean model?
      search --since 2026-08 --until 2026-01 | 2 | swap them
      search -k many      | 2 | 'many' is not an int
      index --source mail | 2 | use one of: agent, code, commits, all
      index --source code | 1 | is not in a git repository
      forget              | 2 | exactly one of
      forget --repo all   | 2 | use --all
      forget --all        | 2 | add --yes
      config set k 1      | 2 | there is no setting 'k'
      show t0123456       | 1 | nothing has the id
      """)
  void mistakeGetsAShortMessageAndItsExitCode(String command, int code, String message) {
    Product.Outcome outcome = product.call(command.split(" ", -1));

    assertThat(outcome.code()).isEqualTo(code);
    assertThat(outcome.err()).startsWith("recollect: ").contains(message);
    assertThat(outcome.err().lines()).hasSizeLessThanOrEqualTo(2);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void gitHookIndexesAfterACommitAndSparesAnotherToolsHook() throws IOException {
    Path hook =
        Files.writeString(shop.root().resolve(".git/hooks/post-commit"), "#!/bin/sh\necho mine\n");
    assertThat(product.callIn(shop.root(), "", "install-hook").err())
        .contains("another tool's hook");

    product.runIn(shop.root(), "install-hook", "--force", "--source", "commits");
    product.execute(
        shop.root(),
        "",
        "git",
        "-c",
        "user.name=Dev",
        "-c",
        "user.email=dev@example.org",
        "commit",
        "--allow-empty",
        "-m",
        "Hooked");

    Product.eventually(
        "the hook's index", () -> product.run("export", "--type", "commit").contains("Hooked"));
    assertThat(hook.resolveSibling("post-commit.bak")).content().contains("echo mine");
  }

  @Test
  void watchReportsWhatArrives() throws IOException {
    TestRepo blog = TestRepo.at(product.home().resolve("blog"));
    Process watch =
        product.start(blog.root(), "index", "--watch", "--interval", "0.2", "--source", "code");
    try (BufferedReader lines = watch.inputReader(UTF_8)) {
      assertThat(lines.readLine()).isEqualTo("Up to date (repository blog).");
      blog.write("a.py", "watched = 1").git("add", "a.py");
      Product.eventually(
          "the file", () -> product.run("export", "--type", "code").contains("watched = 1"));
    } finally {
      watch.destroy();
    }
  }

  @Test
  void configSaysWhereEachValueCameFrom() {
    product.run("config", "set", "work_penalty", "3");

    assertThat(product.run("config", "show"))
        .containsPattern("work_penalty = 3 +# .*config.toml, line 1")
        .containsPattern("model = \"none\" +# RECOLLECT_MODEL");
  }

  @Test
  void completionAndPrintedConfigAreValid() {
    assertThat(
            product
                .execute(
                    product.home(),
                    product.run("completion", "bash") + "\ncomplete -p recollect",
                    "bash")
                .out())
        .contains("recollect");
    assertThat(product.run("completion", "fish"))
        .contains("-n '__fish_seen_subcommand_from search' -l explain");
    assertThat(
            org.tomlj.Toml.parse(product.run("mcp", "--print-config", "--client", "codex"))
                .getString("mcp_servers.recollect.command"))
        .isEqualTo(product.launcher().toString());
  }

  @Test
  void storedFilesArePrivate() throws IOException {
    product.run("index");
    try (Stream<Path> files = Files.walk(product.dataHome())) {
      assertThat(files.filter(file -> !Files.isSymbolicLink(file)))
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .as(file.toString())
                      .endsWith("------"));
    }
  }
}
