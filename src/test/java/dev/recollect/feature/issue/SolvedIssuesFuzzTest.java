package dev.recollect.feature.issue;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.util.TextFiles;
import dev.recollect.testing.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class SolvedIssuesFuzzTest {
  static Stream<byte[]> files() {
    return Seeds.of(
        "# Solved\n\n## SI-001: Disk full\n**Symptoms:** ENOSPC\n**Root cause:** old images\n**Fix:**\n```sh\nprune\n```\n**Verified:** 2026-01-02\n**Tags:** ci, disk\n**Tier:** public\n**Created:** 2026-01-02T03:04:05Z\n**Superseded by:** SI-002\n---\n");
  }

  @MethodSource("files")
  @FuzzTest
  void anyFileIsRead(byte[] bytes) {
    assertThat(MarkdownReader.read(TextFiles.decode(bytes)).entries())
        .allMatch(entry -> !entry.place().isBlank());
  }
}
