package dev.recollect.feature.issue;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.archive.Archive;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a file's entries into a registry, any number of times. Each block is remembered by a hash,
 * so one that was since corrected or deleted here is not brought back.
 */
public final class Importer {

  /** Whose the entries become. {@code tier} overrides the file's own. */
  public record Request(
      String path, @Nullable String owner, @Nullable String team, @Nullable Tier tier) {
    public Request {
      owner = owner == null ? null : Tokens.name("user", owner);
      team = team == null ? null : Tokens.name("team", team);
    }
  }

  public record Result(int added, int updated, int unchanged, List<String> remarks) {}

  private final Archive archive;
  private final UnaryOperator<String> mask;
  private final Request request;
  private final Tier defaultTier;
  private final List<String> remarks = new ArrayList<>();

  /** The entries that a block of this file stands for; no other block may update them. */
  private final Set<String> claimed = new HashSet<>();

  private int added;
  private int updated;
  private int unchanged;

  public Importer(Archive archive, UnaryOperator<String> mask, Request request, Tier defaultTier) {
    this.archive = archive;
    this.mask = mask;
    this.request = request;
    this.defaultTier = defaultTier;
  }

  public Result run(Environment environment) {
    Path path = environment.resolve(request.path());
    IssueFile file = IssueFile.read(path, environment.dataHome());
    remarks.addAll(file.remarks());
    Optional.ofNullable(request.team())
        .flatMap(new Tokens(archive)::doubtAbout)
        .ifPresent(remarks::add);
    if (file.entries().isEmpty()) {
      remarks.add(
          "%s has no entries; one starts with a line such as `## SI-001: Title`".formatted(path));
    }
    return merge(path.toString(), file.entries());
  }

  Result merge(String origin, List<IssueFile.Entry> entries) {
    List<IssueFile.Entry> fresh = new ArrayList<>();
    RegistryWriter.writeEach(
        archive,
        entries,
        (registry, entry) -> {
          Optional<String> known = registry.tables().issueFor(contentKey(entry));
          known.ifPresentOrElse(claimed::add, () -> fresh.add(entry));
          unchanged += known.isPresent() ? 1 : 0;
          // Before any id is allocated, so that none is one that the file uses further down.
          IssueIds.numberOf(requireNonNullElse(entry.siId(), ""))
              .ifPresent(registry.tables()::reserveIssueNumber);
        });
    RegistryWriter.writeEach(archive, fresh, (registry, entry) -> take(registry, origin, entry));
    return new Result(added, updated, unchanged, List.copyOf(remarks));
  }

  private void take(RegistryWriter registry, String origin, IssueFile.Entry entry) {
    if (registry.tables().issueFor(contentKey(entry)).isPresent()) {
      unchanged++;
      return;
    }
    IssueText text = entry.text().map(mask).titled();
    if (text.title().isEmpty()) {
      remarks.add(entry.place() + " is an empty entry, and was skipped");
      return;
    }
    String blockKey =
        key("block", List.of(origin, requireNonNullElse(entry.siId(), ""), text.title()));
    Optional<SolvedIssue> edited =
        registry
            .tables()
            .issueFor(blockKey)
            .flatMap(registry::get)
            .filter(
                old -> !claimed.contains(old.siId()) && old.updatedAt().equals(old.createdAt()));
    Optional<SolvedIssue> sameId =
        Optional.ofNullable(entry.siId())
            .flatMap(registry::get)
            .filter(old -> !claimed.contains(old.siId()));
    String siId;
    if (edited.isPresent()) {
      siId = update(registry, edited.get(), text);
    } else if (sameId.isPresent() && continues(sameId.get().text(), text)) {
      siId = sameId.get().siId();
      unchanged++;
    } else if (sameId.isPresent() && continues(text, sameId.get().text())) {
      siId = update(registry, sameId.get(), text);
    } else {
      siId = add(registry, entry, text);
    }
    claimed.add(siId);
    registry.tables().link(contentKey(entry), siId);
    registry.tables().link(blockKey, siId);
  }

  /** Leaves the time of change alone: it tells an edit made here from one made in the file. */
  private String update(RegistryWriter registry, SolvedIssue old, IssueText text) {
    registry.replace(old, old.corrected(text, old.updatedAt()), "import");
    updated++;
    return old.siId();
  }

  private String add(RegistryWriter registry, IssueFile.Entry entry, IssueText text) {
    String wanted = entry.siId();
    String siId = wanted == null || registry.isTaken(wanted) ? registry.newId() : wanted;
    if (!siId.equals(wanted)) {
      remarks.add(
          wanted == null
              ? "%s has no id, and became %s".formatted(entry.place(), siId)
              : "%s: %s was given to a different entry, so this one became %s"
                  .formatted(entry.place(), wanted, siId));
    }
    Instant created = requireNonNullElse(entry.createdAt(), RegistryWriter.now());
    Tier tier = requireNonNullElse(request.tier(), requireNonNullElse(entry.tier(), defaultTier));
    // A renumbered entry's successor would be some other registry's number.
    String successor = siId.equals(wanted) ? entry.supersededBy() : null;
    registry.add(
        new SolvedIssue(
            siId, text, tier, request.owner(), request.team(), created, created, successor, null),
        "import");
    added++;
    return siId;
  }

  /**
   * FusionAL Recall kept each field's first line, so its database has a file's entries cut short.
   */
  private static boolean continues(IssueText whole, IssueText start) {
    return whole.title().equals(start.title())
        && IntStream.range(0, whole.substance().size())
            .allMatch(
                i ->
                    start.substance().get(i).isEmpty()
                        || (whole.substance().get(i) + "\n")
                            .startsWith(start.substance().get(i) + "\n"));
  }

  private static String contentKey(IssueFile.Entry entry) {
    IssueText text = entry.text();
    return key(
        "content",
        List.of(
            requireNonNullElse(entry.siId(), ""),
            text.title(),
            text.symptoms(),
            text.rootCause(),
            text.fix(),
            text.source(),
            String.join(",", text.tags()),
            text.verifiedAt()));
  }

  private static String key(String kind, List<String> parts) {
    return kind + ":" + Hashes.hex(Hashes.of(parts.toArray(String[]::new)));
  }
}
