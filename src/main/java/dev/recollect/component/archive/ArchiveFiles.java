package dev.recollect.component.archive;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.ItemId;
import java.nio.file.Path;
import java.util.List;

/** Works on whole archive files, for backups. */
public final class ArchiveFiles {
  private ArchiveFiles() {}

  /** Writes a consistent copy, without free pages, while others go on writing to the original. */
  public static void snapshot(Path file, Path copy) {
    try (SqliteArchive archive = (SqliteArchive) SqliteArchive.openReadOnly(file)) {
      archive.read(sql -> sql.update("VACUUM INTO ?", copy.toString()));
    }
  }

  /**
   * Opens a copy under a new identity, so that no index and no team's copy takes it for the
   * original.
   */
  public static Archive adopt(Path copy) {
    SqliteArchive archive = (SqliteArchive) SqliteArchive.open(copy);
    try {
      archive.asWriter(
          sql -> {
            if (!sql.list("PRAGMA quick_check", row -> row.getString(1)).equals(List.of("ok"))) {
              throw new RecollectException(
                  "the archive in this backup is damaged; restore an earlier backup");
            }
            sql.update("UPDATE archive SET identity = lower(hex(randomblob(16)))");
          });
      return archive;
    } catch (RuntimeException e) {
      archive.close();
      throw e;
    }
  }

  /**
   * The marks of all that was forgotten. A conversation's title is marked like a turn, by its
   * group.
   */
  public static List<ItemId> marks(Archive archive) {
    return ((SqlArchive) archive)
        .read(sql -> sql.list("SELECT type, id FROM forgotten", ItemRows::readId));
  }

  /** Takes over what another archive has revoked and handed out, so that neither is undone. */
  public static void keepPromises(Archive later, Archive restored) {
    List<RegistryTables.Token> tokens = later.readRegistry(RegistryTables::tokens);
    long lastIssue = ((SqlArchive) later).read(sql -> RegistryTables.valueOf(sql, "issue"));
    restored.write(
        transaction -> {
          transaction.tables().reserveIssueNumber(lastIssue);
          for (RegistryTables.Token token : tokens) {
            if (token.revokedAt() != null) {
              transaction.tables().revokeToken(token.id(), token.revokedAt());
            }
          }
        });
  }
}
