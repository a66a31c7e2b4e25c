package dev.recollect.feature.knowledge.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.setup.ConfigOperations;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

final class AgentNoteIndexerTest extends WithHome {
  @Test
  void memoryAndPlanFilesAreNotesOfTheirProjectForAsLongAsTheyExist() throws IOException {
    Path memory =
        talk("old")
            .asks("hello there")
            .answers("Hi.")
            .save()
            .file()
            .resolveSibling("memory/MEMORY.md");
    TextFiles.write(
        memory,
        "\uFEFF# Memory\r\n\r\nThe quokka queue needs draining first.\r\n"
            .getBytes(StandardCharsets.UTF_16LE));
    new TestRepo(home.path())
        .write(".claude/plans/brave-otter.md", "# Plan\n\nSplit the wombat table.")
        .write(".claude/projects/-unknown/memory/MEMORY.md", "Of no known project.")
        .write(".codex/memories/MEMORY.md", "The user prefers tabs.")
        .write(".cursor/plans/a.plan.md", "Rename the numbat module.")
        .write(".gemini/tmp/shop/.project_root", shop.root() + "\n")
        .write(".gemini/tmp/shop/memory/MEMORY.md", "Staging is on the bilby host.")
        .write(".gemini/tmp/shop/session/plans/plan.md", "Cache the dingo lookups.");
    home.indexIn(shop.root());
    assertThat(notes())
        .containsExactlyInAnyOrder(
            "shop memory: The quokka queue needs draining first.",
            " plan: Split the wombat table.",
            " memory: The user prefers tabs.",
            " plan: Rename the numbat module.",
            "shop memory: Staging is on the bilby host.",
            "shop plan: Cache the dingo lookups.");
    assertThat(home.searchIn(shop.root(), "quokka queue"))
        .extracting(Hit::sourceType)
        .containsExactly(SourceType.NOTE);

    Files.delete(memory);
    Files.delete(memory.getParent());
    home.index();
    assertThat(notes()).hasSize(5).noneMatch(note -> note.contains("quokka"));
    home.run(home.caller(), new ConfigOperations.Exclude(shop.root().toString(), false));
    home.index();
    assertThat(notes()).hasSize(3).noneMatch(note -> note.startsWith("shop"));
  }

  private List<String> notes() {
    return home.stored(SourceType.NOTE).stream()
        .map(
            hit ->
                hit.repo()
                    + " "
                    + ((Hit.OfNote) hit.details()).kind().label()
                    + ": "
                    + hit.text().strip())
        .toList();
  }
}
