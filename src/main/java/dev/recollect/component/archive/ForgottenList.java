package dev.recollect.component.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A second copy of an archive's marks, which a restore needs just when the archive is lost. It
 * holds ids alone.
 */
public record ForgottenList(Path home) {
  public static final String FILE = "forgotten.ids";

  /** A damaged line is passed over. */
  public Set<ItemId> read() {
    return TextFiles.readIfPresent(home.resolve(FILE))
        .lines()
        .flatMap(line -> ItemId.tryParse(line).stream())
        .collect(Collectors.toSet());
  }

  /** Adds the archive's marks. Earlier ones stay, since the archive may be a new one. */
  public void update(Archive archive) {
    String lines =
        Stream.concat(
                read().stream().filter(id -> archive.get(id).isEmpty()),
                ArchiveFiles.marks(archive).stream())
            .map(id -> id + "\n")
            .distinct()
            .sorted()
            .collect(Collectors.joining());
    try {
      TextFiles.write(home.resolve(FILE), lines.getBytes(UTF_8));
    } catch (IOException e) {
      throw RecollectException.cannot("write", home.resolve(FILE), e);
    }
  }
}
