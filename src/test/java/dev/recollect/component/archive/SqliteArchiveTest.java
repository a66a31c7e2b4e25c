package dev.recollect.component.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.SourceType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SqliteArchiveTest extends ArchiveContract {
  @TempDir Path folder;

  @Override
  Archive open() {
    return SqliteArchive.open(folder.resolve("an ärchive?#%.db"));
  }

  @Test
  void readerBesideTheWriterSeesItsCommits() {
    try (Archive reader = SqliteArchive.openReadOnly(folder.resolve("an ärchive?#%.db"))) {
      archive.write(transaction -> transaction.put(turn("s", 0, "new")));
      assertThat(reader.get(turn("s", 0, "").id())).contains(turn("s", 0, "new"));
    }
  }

  @Test
  void newerFormatIsRefusedUntouched() throws Exception {
    Path file = folder.resolve("future.db");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA user_version = 999");
    }
    byte[] before = Files.readAllBytes(file);

    assertThatThrownBy(() -> SqliteArchive.open(file))
        .isInstanceOf(RecollectException.class)
        .hasMessageContaining("format 999, from a newer Recollect");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void damagedFileIsNamedAndLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("damaged.db"), "not a database ".repeat(100));

    assertThatThrownBy(() -> SqliteArchive.open(file))
        .isInstanceOf(RecollectException.class)
        .hasMessageContaining(file + " is damaged");
    assertThat(file).hasContent("not a database ".repeat(100));
  }

  /** Ids and line hashes are stored, and are compared across machines and releases. */
  @Test
  void hashesNeverChange() {
    assertThat(ItemId.of(SourceType.AGENT_TURN, "claude", "abc")).hasToString("t504985dcc68584dd");
    assertThat(LineHashes.ofLine("  1234 56789\r")).isEqualTo(0xE3069283);
  }
}
