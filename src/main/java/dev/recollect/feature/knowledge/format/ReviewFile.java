package dev.recollect.feature.knowledge.format;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code review.md}, and the candidates that wait on one machine. */
public final class ReviewFile {
  private static final Pattern HEAD =
      Pattern.compile(
          "-\\s*(?:\\[(\\d{4}-\\d{2}-\\d{2})]\\s*)?(?:\\[confidence ([01](?:\\.\\d+)?)]\\s*)?");
  private static final String REASON = "recollect:reason";
  private static final String DRAWN_FROM = "recollect:from";

  public enum Section {
    REVIEW("Review"),
    STALE("Stale"),
    CONFLICTS("Conflicts");

    private final String title;

    Section(String title) {
      this.title = title;
    }

    @JsonValue
    public String title() {
      return title;
    }

    private boolean isHeading(String line) {
      return line.strip().equalsIgnoreCase("## " + title);
    }
  }

  /**
   * Something for a person to look at.
   *
   * @param source who proposes it: agent, hook, extract and so on
   * @param finding the key of the finding that it questions
   */
  public record Proposal(
      Section section,
      String text,
      @Nullable Double confidence,
      @Nullable String source,
      @Nullable String finding,
      @Nullable String reason,
      Note.@Nullable Citation cite) {
    private static final String MERGED = "two machines changed ";
    private static final String TASK = "a suggested task";

    public static Proposal ofTask(String text, String source) {
      return new Proposal(Section.REVIEW, text, null, source, null, TASK, null);
    }

    /**
     * The other side of a merge. {@code rival} is the finding that stayed, if the text rewords it.
     */
    public static Proposal ofMerge(String path, String text, @Nullable Finding rival) {
      return new Proposal(
          Section.CONFLICTS,
          text,
          null,
          null,
          null,
          MERGED
              + path
              + (rival == null
                  ? ""
                  : "; approving replaces: " + Texts.cut(Texts.oneLine(rival.text()), 160)),
          rival == null ? null : Note.Citation.NONE.superseding(rival.key()));
    }

    public boolean isTask() {
      return TASK.equals(reason);
    }

    public boolean isFromMerge() {
      return section == Section.CONFLICTS && reason != null && reason.startsWith(MERGED);
    }

    /** The key of the finding that a merge kept in its place. */
    public Optional<String> rival() {
      return Optional.ofNullable(isFromMerge() && cite != null ? cite.supersedes() : null);
    }
  }

  public record Queued(
      String key, int start, int end, String line, @Nullable LocalDate date, Proposal proposal)
      implements Entry {
    @Override
    public String text() {
      return proposal.text();
    }

    /** The id of the turn or commit that it quotes. */
    public Optional<String> drawnFrom() {
      return new AnnotatedLine(line).value(DRAWN_FROM);
    }
  }

  private ReviewFile() {}

  public static List<Queued> read(MarkdownLines file) {
    List<Queued> items = new ArrayList<>();
    EntryKeys keys = new EntryKeys();
    Section section = Section.REVIEW;
    for (int at = 0; at < file.size(); at++) {
      String line = file.line(at);
      if (MarkdownLines.isItem(line)) {
        AnnotatedLine marks = new AnnotatedLine(line);
        MatchResult head = headOf(marks);
        String text = Escapes.decode(marks.visible().substring(head.end()));
        Proposal proposal =
            new Proposal(
                section,
                text,
                head.group(2) == null ? null : Double.valueOf(head.group(2)),
                marks.part("source:", "source").orElse(null),
                marks.value("fid:").orElse(null),
                marks.value(REASON).orElse(null),
                Citations.in(marks).orElse(null));
        if (!text.isEmpty()) {
          items.add(
              new Queued(
                  keys.unique(EntryKeys.of(text)),
                  at,
                  at + 1,
                  line,
                  EntryKeys.dateIn(head.group()).orElse(null),
                  proposal));
        }
      } else {
        section =
            Stream.of(Section.values())
                .filter(one -> one.isHeading(line))
                .findFirst()
                .orElse(section);
      }
    }
    return items;
  }

  public static MarkdownLines add(
      MarkdownLines file, String project, Proposal item, LocalDate today) {
    return add(file, project, item, today, null);
  }

  public static MarkdownLines add(
      MarkdownLines file,
      String project,
      Proposal item,
      LocalDate today,
      @Nullable ItemId drawnFrom) {
    AnnotatedLine line =
        new AnnotatedLine(
            "- ["
                + today
                + "] "
                + (item.confidence() == null
                    ? ""
                    : String.format(
                        Locale.ROOT, "[confidence %.2f] ", Math.clamp(item.confidence(), 0, 1)))
                + Escapes.encode(item.text()));
    line = item.source() == null ? line : line.plus("source:" + AnnotatedLine.word(item.source()));
    line = item.finding() == null ? line : line.plus("fid:" + item.finding());
    line = item.reason() == null ? line : line.withValue(REASON, item.reason());
    line = drawnFrom == null ? line : line.withValue(DRAWN_FROM, drawnFrom.toString());
    line = item.cite() == null ? line : Citations.set(line, item.cite());
    MarkdownLines next =
        file.orNew(
            "# " + project + " Review Queue", "", "## Review", "", "## Stale", "", "## Conflicts");
    if (next.find(0, item.section()::isHeading) == next.size()) {
      next = next.insertApart(next.size(), List.of("## " + item.section().title()));
    }
    return next.insertLastUnder(next.find(0, item.section()::isHeading), List.of(line.line()));
  }

  public static MarkdownLines replace(MarkdownLines file, Queued old, String text) {
    AnnotatedLine marks = new AnnotatedLine(old.line());
    return file.splice(
        old.start(),
        old.end(),
        List.of(marks.withVisible(headOf(marks).group() + Escapes.encode(text)).line()));
  }

  private static MatchResult headOf(AnnotatedLine marks) {
    return HEAD.matcher(marks.visible()).results().findFirst().orElseThrow();
  }
}
