package dev.recollect.feature.issue;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.util.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Reads FusionAL Recall's {@code recall.db}. Its vectors are made anew, so they are not read. */
final class RecallDatabase {
  private RecallDatabase() {}

  /** Reads a copy, because SQLite writes beside a database that has a log, even to read it. */
  static IssueFile read(Path file, Path scratch) throws IOException {
    Path folder = Files.createTempDirectory(Files.createDirectories(scratch), "import");
    try {
      for (String suffix : List.of("", "-wal", "-journal")) {
        Path part = Path.of(file + suffix);
        if (Files.exists(part)) {
          Files.copy(part, folder.resolve("recall.db" + suffix));
        }
      }
      return rows(folder.resolve("recall.db"));
    } catch (SQLException e) {
      throw new RecollectException(
          "%s is damaged, or not FusionAL Recall's database (%s); give its recall.db"
              .formatted(file, e.getMessage()),
          e);
    } finally {
      FileTrees.delete(folder);
    }
  }

  private static IssueFile rows(Path copy) throws SQLException {
    List<IssueFile.Entry> entries = new ArrayList<>();
    List<String> remarks = new ArrayList<>();
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + copy.toUri().toASCIIString());
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT si_id, title, symptoms, root_cause, fix, source, tags, verified_at, tier, created_at FROM issues ORDER BY rowid")) {
      while (row.next()) {
        String place = "row " + (entries.size() + 1);
        entries.add(
            new IssueFile.Entry(
                place,
                IssueIds.parse(text(row, "si_id")).orElse(null),
                new IssueText(
                    text(row, "title"),
                    text(row, "symptoms"),
                    text(row, "root_cause"),
                    text(row, "fix"),
                    text(row, "source"),
                    List.of(text(row, "tags")),
                    text(row, "verified_at")),
                IssueFile.tierOf(place, text(row, "tier"), remarks),
                IssueFile.timeOf(text(row, "created_at")).orElse(null),
                null));
      }
    }
    return new IssueFile(entries, remarks);
  }

  private static String text(ResultSet row, String column) throws SQLException {
    return requireNonNullElse(row.getString(column), "");
  }
}
