package dev.recollect.feature.knowledge.format;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Days;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code FINDINGS.md}, a topic file or a team's journal. */
public final class FindingsFile {
  private static final Pattern DAY = Pattern.compile("## +(?:Archived +)?\\d{4}-\\d{2}-\\d{2}.*");
  private static final Pattern CATEGORY = Pattern.compile("## +([A-Za-z][\\w-]*)\\s*");

  private record Cited(Note.@Nullable Citation cite) {}

  private FindingsFile() {}

  public static List<Finding> read(MarkdownLines file) {
    return file.findings(FindingsFile::parse);
  }

  private static List<Finding> parse(MarkdownLines file) {
    List<Finding> findings = new ArrayList<>();
    EntryKeys keys = new EntryKeys();
    LocalDate day = null;
    String category = null;
    boolean archived = false;
    for (int at = 0; at < file.size(); at++) {
      String line = file.line(at);
      FindingLine bullet = null;
      int bulletEnd = at + 1;
      if (MarkdownLines.isItem(line)) {
        bullet = file.parsed(at, FindingLine.class, FindingLine::new);
      } else if (line.startsWith("## ")) {
        day =
            (DAY.matcher(line).matches() ? EntryKeys.dateIn(line) : Days.parse(line.substring(3)))
                .orElse(null);
        category =
            CATEGORY.matcher(line).matches()
                ? line.substring(3).strip().toLowerCase(Locale.ROOT)
                : null;
      } else if (line.startsWith("### ") && category != null) {
        int next = file.find(at + 1, text -> !text.isBlank());
        boolean hasProse =
            next < file.size()
                && !file.line(next).startsWith("#")
                && !MarkdownLines.isItem(file.line(next));
        bulletEnd = hasProse ? next + 1 : bulletEnd;
        bullet =
            hasProse
                ? new FindingLine(
                    "- [%s] %s — %s"
                        .formatted(category, line.substring(4).strip(), file.line(next).strip()))
                : null;
      } else {
        archived =
            opensArchive(line)
                || (archived
                    && !line.contains("</details>")
                    && !line.contains("phren:archive:end"));
      }
      if (bullet != null && !bullet.text().isEmpty()) {
        boolean cited = hasCitation(file, bulletEnd);
        Note.Citation cite =
            cited
                ? file.parsed(
                        bulletEnd,
                        Cited.class,
                        text -> new Cited(Citations.in(new AnnotatedLine(text)).orElse(null)))
                    .cite()
                : null;
        LocalDate date = bullet.created().orElse(day);
        if (date == null && cite != null && cite.createdAt() != null) {
          date = EntryKeys.dateIn(cite.createdAt()).orElse(null);
        }
        findings.add(
            new Finding(
                keys.unique(bullet.key()),
                at,
                bulletEnd,
                file.endOfItem(bulletEnd - 1),
                bullet,
                cite,
                date,
                archived));
        at = cited ? bulletEnd : bulletEnd - 1;
      }
    }
    return findings;
  }

  /** Adds a finding at the top of a day's block. */
  public static MarkdownLines add(
      MarkdownLines file, String project, LocalDate day, FindingLine bullet, Note.Citation cite) {
    List<String> lines = List.of(bullet.marks().line(), citationLine("", cite));
    MarkdownLines titled = file.orNew("# " + project + " Findings");
    int archive = titled.find(0, FindingsFile::opensArchive);
    int heading = titled.find(0, line -> line.strip().equals("## " + day));
    if (heading < archive) {
      return titled.insertFirstUnder(heading, lines);
    }
    int newest = Math.min(archive, titled.find(0, line -> DAY.matcher(line).matches()));
    return titled.insertApart(
        newest, Stream.concat(Stream.of("## " + day, ""), lines.stream()).toList());
  }

  /** The key is written down, so that a finding that had no id keeps the one it was known by. */
  public static MarkdownLines replace(MarkdownLines file, Finding old, FindingLine next) {
    AnnotatedLine line =
        next.marks().value("fid:").equals(Optional.of(old.key()))
            ? next.marks()
            : next.marks().with("fid:", "fid:" + old.key());
    return file.splice(old.start(), old.bulletEnd(), List.of(line.line()));
  }

  public static MarkdownLines cite(MarkdownLines file, Finding finding, Note.Citation cite) {
    int at = finding.bulletEnd();
    boolean has = hasCitation(file, at);
    return file.splice(
        at, has ? at + 1 : at, List.of(citationLine(has ? file.line(at) : "", cite)));
  }

  /** Removes the finding and its citation. */
  public static MarkdownLines remove(MarkdownLines file, Finding finding) {
    return file.remove(
        finding.start(), finding.bulletEnd() + (hasCitation(file, finding.bulletEnd()) ? 1 : 0));
  }

  /**
   * A finding's lines as they should stand in another file, where its heading no longer dates it.
   */
  public static List<String> portable(MarkdownLines file, Finding finding) {
    AnnotatedLine line = finding.bullet().marks().with("fid:", "fid:" + finding.key());
    line = finding.date() == null ? line : line.with("created:", "created: " + finding.date());
    return Stream.concat(
            Stream.of(line.line()), file.lines(finding.bulletEnd(), finding.end()).stream())
        .toList();
  }

  private static String citationLine(String old, Note.Citation cite) {
    return Citations.set(new AnnotatedLine(old.isEmpty() ? " " : old), cite).line();
  }

  private static boolean hasCitation(MarkdownLines file, int at) {
    return !MarkdownLines.isItem(file.line(at)) && file.line(at).contains("<!-- " + Citations.NAME);
  }

  private static boolean opensArchive(String line) {
    return line.startsWith("<details")
        || (line.startsWith("<!--") && line.contains("phren:archive:start"));
  }
}
