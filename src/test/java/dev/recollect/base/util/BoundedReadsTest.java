package dev.recollect.base.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.TooLargeException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BoundedReadsTest {
  @Test
  void aHugeFileIsRefusedByName(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("config.toml");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(BoundedReads.LIMIT + 1L);
    }
    assertThatThrownBy(() -> TextFiles.readIfPresent(file))
        .hasMessageContaining("config.toml (it is larger than 128 MB)");
    try (InputStream in = Files.newInputStream(file)) {
      assertThatThrownBy(() -> BoundedReads.bytes(in)).isInstanceOf(TooLargeException.class);
    }
    try (BufferedReader lines = TextFiles.open(file)) {
      assertThatThrownBy(() -> BoundedReads.line(lines)).hasMessage("a line is larger than 128 MB");
    }
  }

  @Test
  void linesEndAsOnAnySystem() throws IOException {
    for (int length = 508; length < 516; length++) {
      String text =
          "a".repeat(length) + "\r\n\r\n" + "b".repeat(length) + "\rc\n\n" + "d".repeat(length);
      BufferedReader reader = new BufferedReader(new StringReader(text));
      List<String> lines = new ArrayList<>();
      for (String line; (line = BoundedReads.line(reader)) != null; ) {
        lines.add(line);
      }
      assertThat(lines).isEqualTo(text.lines().toList());
    }
  }
}
