package dev.recollect.feature.issue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Days;
import dev.recollect.base.util.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entries of a SOLVED-ISSUES.md or a recall.db, and what was odd about the file. */
record IssueFile(List<Entry> entries, List<String> remarks) {
  private static final byte[] SQLITE = "SQLite format 3\0".getBytes(UTF_8);

  /** Markdown is read whole; this is some 50,000 ordinary entries. */
  private static final long MOST_BYTES = 48L << 20;

  /** One entry as the file has it. {@code place} says where, for a report. */
  record Entry(
      String place,
      @Nullable String siId,
      IssueText text,
      @Nullable Tier tier,
      @Nullable Instant createdAt,
      @Nullable String supersededBy) {}

  /** Tells the two formats apart by content. {@code scratch} is a private folder to work in. */
  static IssueFile read(Path file, Path scratch) {
    if (!Files.isRegularFile(file)) {
      throw new RecollectException(
          "%s is not a file; give the path of a SOLVED-ISSUES.md or a recall.db".formatted(file));
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (Arrays.equals(in.readNBytes(SQLITE.length), SQLITE)) {
        return RecallDatabase.read(file, scratch);
      }
      if (Files.size(file) > MOST_BYTES) {
        throw new RecollectException(
            "%s is larger than %d MB; split it at any heading, and import each part"
                .formatted(file, MOST_BYTES >> 20));
      }
      return MarkdownReader.read(TextFiles.readExactly(file));
    } catch (IOException e) {
      throw RecollectException.cannot("read", file, e);
    }
  }

  /** A tier as a file names it. FusionAL Recall took any word; an unknown one must not publish. */
  static @Nullable Tier tierOf(String place, String word, List<String> remarks) {
    try {
      return word.isBlank() ? null : Tier.parse(word);
    } catch (UsageException _) {
      remarks.add(place + " has an unknown tier, which was read as personal");
      return Tier.PERSONAL;
    }
  }

  /** ISO 8601 or SQLite's form of it, in UTC unless it says otherwise. */
  static Optional<Instant> timeOf(String text) {
    String iso = text.strip().replace(' ', 'T');
    try {
      return Optional.of(
          switch (DateTimeFormatter.ISO_DATE_TIME.parseBest(
              iso.length() == 10 ? iso + "T00:00" : iso, Instant::from, LocalDateTime::from)) {
            case LocalDateTime local -> local.toInstant(ZoneOffset.UTC);
            case TemporalAccessor zoned -> Instant.from(zoned);
          });
    } catch (DateTimeException _) {
      return Days.parse(text).map(day -> day.atStartOfDay(ZoneOffset.UTC).toInstant());
    }
  }
}
