package dev.recollect.feature.knowledge.review;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.finding.FindingRewriter;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.FindingsFile;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shortens {@code FINDINGS.md} when asked to, and loses nothing: repeats become history, and old
 * findings move to topic files.
 */
public record Consolidation(StoreAccess access) {
  private static final Pattern MARK = Pattern.compile("<!-- consolidated: .*-->\\s*");

  public record Report(String project, int repeats, int moved) {}

  /** phren's rule: at 25 findings since the last time, or at 10 after 60 days. */
  public record Advice(
      String project,
      int entriesSince,
      @Nullable LocalDate lastConsolidated,
      boolean recommended) {}

  public Advice advice(ProjectFolder projectFolder) {
    MarkdownLines file = projectFolder.read(ProjectFolder.FINDINGS);
    LocalDate last =
        EntryKeys.dateIn(file.line(file.find(0, MARK.asMatchPredicate()))).orElse(null);
    int since =
        (int)
            FindingsFile.read(file).stream()
                .filter(
                    one ->
                        !one.archived()
                            && (last == null || (one.date() != null && one.date().isAfter(last))))
                .count();
    return new Advice(
        projectFolder.name(),
        since,
        last,
        since >= 25 || (since >= 10 && last != null && last.plusDays(60).isBefore(access.today())));
  }

  /**
   * With {@code keep}, all but that many of the newest findings move to {@code reference/topics}.
   */
  public List<Report> run(@Nullable String project, @Nullable Integer keep, boolean dryRun) {
    if (keep != null && keep < 0) {
      throw new UsageException("keep must be 0 or more, not " + keep);
    }
    return access.writableProjectFolders(project).stream()
        .map(
            projectFolder ->
                dryRun
                    ? new Report(
                        projectFolder.name(),
                        repeats(projectFolder).size(),
                        surplus(projectFolder, keep).size())
                    : consolidate(projectFolder, keep))
        .toList();
  }

  private Report consolidate(ProjectFolder projectFolder, @Nullable Integer keep) {
    Report report =
        access.write(
            projectFolder,
            "consolidate",
            writer -> {
              List<LocatedEntry<Finding>> repeats = repeats(projectFolder);
              FindingRewriter.rewriteAll(
                  writer,
                  repeats,
                  one ->
                      one.entry()
                          .bullet()
                          .withStatus(
                              Note.Status.SUPERSEDED,
                              access.today(),
                              "repeat_consolidated",
                              one.entry().text()));
              List<LocatedEntry<Finding>> surplus = surplus(projectFolder, keep);
              new Topics(access, projectFolder).move(writer, surplus);
              writer.edit(ProjectFolder.FINDINGS, file -> file.size() == 0 ? file : stamped(file));
              return new Report(projectFolder.name(), repeats.size(), surplus.size());
            });
    access.announce("post-consolidate", projectFolder.name(), Map.of());
    return report;
  }

  /** Of those that say the same, one with a citation stays, else the newest. */
  private List<LocatedEntry<Finding>> repeats(ProjectFolder projectFolder) {
    Set<String> seen = new HashSet<>();
    return new Findings(access)
        .in(projectFolder).stream()
            .filter(one -> !one.entry().isHistory())
            .sorted(
                Comparator.comparing(
                    one -> one.entry().cite() == null || !one.entry().cite().citesCode()))
            .filter(
                one ->
                    !seen.add(
                        one.entry().bullet().scope()
                            + " "
                            + one.entry().bullet().claim().wording()))
            .toList();
  }

  private List<LocatedEntry<Finding>> surplus(ProjectFolder projectFolder, @Nullable Integer keep) {
    return keep == null
        ? List.of()
        : new Topics(access, projectFolder)
            .movable()
            .sorted(
                Comparator.comparing((LocatedEntry<Finding> one) -> one.entry().isHistory())
                    .thenComparing(
                        one -> requireNonNull(one.entry().date()), Comparator.reverseOrder()))
            .skip(keep)
            .sorted(Comparator.comparingInt(one -> one.entry().start()))
            .toList();
  }

  private MarkdownLines stamped(MarkdownLines file) {
    List<String> mark = List.of("<!-- consolidated: " + access.today() + " -->");
    int at = file.find(0, MARK.asMatchPredicate());
    return at < file.size()
        ? file.splice(at, at + 1, mark)
        : file.insertApart(file.line(0).startsWith("# ") ? 1 : 0, mark);
  }
}
