package dev.recollect.component.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.component.code.SourceFiles.Skipped;
import dev.recollect.component.code.SourceFiles.Text;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class SourceFilesTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsTextAsPeopleSaveIt(String charset) throws IOException {
    Files.writeString(root.resolve("a.cs"), "\uFEFFcafé\r\nb\r\n", Charset.forName(charset));
    assertThat(SourceFiles.read(root, "a.cs")).isEqualTo(new Text("café\nb\n"));
  }

  @Test
  void saysWhyItSkips() throws IOException {
    Files.write(root.resolve("blob"), new byte[] {1, 2, 0, 0});
    Files.writeString(root.resolve("big"), "x".repeat((1 << 20) + 1));
    assertThat(SourceFiles.read(root, "blob")).isEqualTo(new Skipped("binary"));
    assertThat(SourceFiles.read(root, "big")).isEqualTo(new Skipped("larger than 1 MB"));
    assertThat(SourceFiles.read(root, "gone")).isEqualTo(new Skipped("missing from the work tree"));
    assertThat(List.of("a/Logo.PNG", "Cargo.lock", "web/package-lock.json"))
        .noneMatch(SourceFiles::isCandidate);
    assertThat(List.of("lock.py", "a.zip/notes", "Makefile")).allMatch(SourceFiles::isCandidate);
  }

  @Test
  void followsLinksOnlyInsideTheRepository(@TempDir Path outside) throws IOException {
    Files.createSymbolicLink(
        root.resolve("out"), Files.writeString(outside.resolve("x"), "private"));
    Files.createSymbolicLink(root.resolve("folder"), outside);
    Files.createSymbolicLink(root.resolve("in"), Files.writeString(root.resolve("a"), "ours"));
    assertThat(List.of("out", "folder/x"))
        .extracting(path -> SourceFiles.read(root, path))
        .containsOnly(new Skipped("link that leaves the repository"));
    assertThat(SourceFiles.read(root, "in")).isEqualTo(new Text("ours"));
  }
}
