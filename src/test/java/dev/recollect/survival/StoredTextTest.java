package dev.recollect.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Text that is stored stays text: it drives neither a terminal nor git. */
final class StoredTextTest {
  private static final String CODES = "\u001b]0;title\u0007\u001b[2J\u009b31m\b";
  private static Product user;
  private static TestRepo shop;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    user = new Product(scratch);
    shop = TestRepo.at(user.home().resolve("shop"));
  }

  @AfterAll
  static void stop() {
    user.close();
  }

  @Test
  void noCommandPrintsAnEscapeCode() {
    String text = "walrus " + CODES + " tusk";
    shop.write("walrus" + CODES + ".py", "# " + text + "\n")
        .write("a.py", "# " + text + "\n")
        .commit(text);
    new TestConversation(user.home(), "one", shop.root())
        .on(text)
        .asks(text)
        .fails(text, text)
        .writes("a.py", "# " + text + "\n")
        .answers(text)
        .titled(text)
        .save();
    new TestRepo(user.dataHome().resolve("knowledge"))
        .write("global/FINDINGS.md", "## 2026-01-02\n\n- " + text + "\n")
        .write("global/tasks.md", "## Queue\n\n- [ ] " + text + "\n")
        .write("global/truths.md", "- " + text + "\n")
        .write("global/review.md", "## Review\n\n- [2026-01-02] " + text + "\n")
        .write(
            "global/skills/one.md", "---\nname: one\ndescription: \"walrus \\e[2J\"\n---\n" + text);
    user.runIn(
        shop.root(), "issue", "add", "--symptoms", text, "--root-cause", text, "--fix", text);
    user.runIn(shop.root(), "note", "-p", "global", text);
    user.runIn(shop.root(), "index");

    assertThat(
            List.of(
                "search walrus -k 30 --explain",
                "search walrus -k 30 --json",
                "sessions",
                "show one",
                "why a.py:1",
                "export",
                "issue list",
                "finding list -p global",
                "finding search walrus",
                "task list -p global",
                "truth -p global",
                "note -p global",
                "review",
                "skills list",
                "forget --match walrus --dry-run"))
        .allSatisfy(
            command -> {
              Product.Outcome outcome = user.callIn(shop.root(), "", command.split(" ", -1));
              assertThat(outcome.out() + outcome.err())
                  .as(command)
                  .contains("walrus")
                  .doesNotContainPattern("[\\p{Cc}&&[^\\n\\t]]");
            });
  }

  @Test
  void noNameBecomesAnOptionOfGit() throws IOException {
    Path proof = user.home().resolve("proof");
    String output = "--output=" + proof;
    String command = "--upload-pack=touch '" + proof + "'";
    shop.write("--output=proof", "otter = 1\n").commit("Add an otter");
    shop.git("update-ref", "refs/heads/--output=proof", "HEAD");
    new TestConversation(user.home(), "two", shop.root())
        .on(output)
        .asks("otter")
        .writes("--output=proof", "otter = 1\n")
        .runs("git commit", "[" + output + " abcdef1] Add an otter")
        .answers("Done.")
        .save();
    user.runIn(
        shop.root(),
        "finding",
        "add",
        "Otters are counted here",
        "--file=--output=proof",
        "--line",
        "1");
    Files.writeString(
        user.dataHome().resolve("knowledge/shop/FINDINGS.md"),
        "- Otters were cited by hand\n  <!-- phren:cite "
            + Json.MAPPER.writeValueAsString(
                Map.of(
                    "created_at",
                    "2026-01-02T00:00:00Z",
                    "file",
                    "--output=proof",
                    "line",
                    1,
                    "commit",
                    output))
            + " -->\n",
        StandardOpenOption.APPEND);
    shop.write("--output=proof", "otters = 2\n").commit("Count two");
    Path stores =
        Files.writeString(
            user.dataHome().resolve("knowledge/stores.yaml"),
            Json.MAPPER.writeValueAsString(
                Map.of(
                    "stores",
                    List.of(
                        Map.of(
                            "name", "t", "role", "team", "path", "~/team", "remote", command)))));

    user.runIn(shop.root(), "index");
    assertThat(user.runIn(shop.root(), "why", "--", "--output=proof:1")).contains("Count two");
    assertThat(user.runIn(shop.root(), "search", "otters", "-k", "20")).contains("cited by hand");
    user.callIn(
        shop.root(), "", "finding", "add", "Seals are not otters at all", "--commit=" + output);
    user.call("sync", "--clone");
    Files.delete(stores);
    assertThat(user.call("sync", "--remote=" + command).code()).isNotZero();
    assertThat(List.of(proof, shop.root().resolve("proof"))).noneMatch(Files::exists);
  }
}
