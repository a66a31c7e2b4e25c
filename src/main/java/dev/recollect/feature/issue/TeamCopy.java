package dev.recollect.feature.issue;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Tier;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.archive.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This machine's copy of a team's entries, and its outbox. Each step is one transaction. */
record TeamCopy(Archive archive, String server) {
  /** An entry in the outbox is searchable under such an id until the server gives it a real one. */
  static final String UNSENT = "UNSENT-";

  private static final StateKey<Progress> PROGRESS = new StateKey<>("team_copy", Progress.class);

  /** {@code viewer} is who the server last took this machine for. */
  record Progress(ChangeFeed.Position position, @Nullable Viewer viewer) {
    static final Progress NONE = new Progress(ChangeFeed.Position.START, null);
  }

  Progress progress() {
    return archive.state(PROGRESS).orElse(Progress.NONE);
  }

  Optional<SolvedIssue> get(String siId) {
    return archive.get(SolvedIssue.idOf(server, siId)).map(stored -> (SolvedIssue) stored.item());
  }

  /** Returns whether anything changed. */
  boolean apply(ChangeFeed.Page page) {
    Progress next = new Progress(page.next(), page.viewer());
    if (next.equals(progress())) {
      return false;
    }
    List<ItemId> stale = page.restart() ? copied() : List.of();
    archive.write(
        transaction -> {
          stale.forEach(transaction::remove);
          page.removed().forEach(siId -> transaction.remove(SolvedIssue.idOf(server, siId)));
          page.written()
              .forEach(issue -> put(transaction, issue, isStrangers(issue, page.viewer())));
          transaction.setState(PROGRESS, next);
        });
    return true;
  }

  /** Drops every copied entry. The outbox is this user's own, and stays. */
  void drop() {
    List<ItemId> stale = copied();
    archive.write(
        transaction -> {
          stale.forEach(transaction::remove);
          transaction.setState(PROGRESS, Progress.NONE);
        });
  }

  /** The ids of the entries that came from the server. */
  List<ItemId> copied() {
    List<ItemId> ids = new ArrayList<>();
    archive.scan(
        ItemSelection.ALL.ofType(SourceType.ISSUE),
        stored -> {
          if (stored.item() instanceof SolvedIssue issue
              && issue.copy() != null
              && !issue.siId().startsWith(UNSENT)) {
            ids.add(issue.id());
          }
        });
    return ids;
  }

  List<RegistryTables.Unsent> outbox() {
    return archive.readRegistry(RegistryTables::outbox);
  }

  /** Queues an entry, in place of a local one if that is what is being published. */
  SolvedIssue queue(String key, IssueText text, Tier tier, @Nullable SolvedIssue replaced) {
    Instant now = RegistryWriter.now();
    SolvedIssue issue =
        new SolvedIssue(
            UNSENT + key.toUpperCase(Locale.ROOT), text, tier, null, null, now, now, null, null);
    return RegistryWriter.write(
        archive,
        Viewer.OPERATOR,
        entries -> {
          if (replaced != null) {
            entries.delete(replaced);
          }
          SolvedIssue queued = put(entries.transaction(), issue, false);
          entries.tables().putUnsent(new RegistryTables.Unsent(issue.siId(), null));
          return queued;
        });
  }

  SolvedIssue delivered(String unsentId, SolvedIssue published) {
    return RegistryWriter.write(
        archive,
        Viewer.OPERATOR,
        entries -> {
          unqueue(entries.transaction(), unsentId);
          return put(entries.transaction(), published, false);
        });
  }

  void refused(String unsentId, String reason) {
    archive.write(
        transaction -> transaction.tables().putUnsent(new RegistryTables.Unsent(unsentId, reason)));
  }

  void withdraw(String unsentId) {
    archive.write(transaction -> unqueue(transaction, unsentId));
  }

  /** Turns what was never delivered into local entries, so that leaving loses nothing. */
  void keepOutboxLocally() {
    for (RegistryTables.Unsent unsent : outbox()) {
      Optional<SolvedIssue> waiting = get(unsent.siId());
      archive.write(
          transaction -> {
            RegistryWriter entries = new RegistryWriter(transaction, Viewer.OPERATOR);
            unqueue(transaction, unsent.siId());
            waiting.ifPresent(
                issue ->
                    entries.add(
                        new SolvedIssue(
                            entries.newId(),
                            issue.text(),
                            issue.tier(),
                            null,
                            null,
                            issue.createdAt(),
                            issue.updatedAt(),
                            null,
                            null),
                        "remember"));
          });
    }
  }

  private void unqueue(Transaction transaction, String unsentId) {
    transaction.remove(SolvedIssue.idOf(server, unsentId));
    transaction.tables().removeUnsent(unsentId);
  }

  private SolvedIssue put(Transaction transaction, SolvedIssue issue, boolean fromStranger) {
    SolvedIssue copy = issue.copied(new SolvedIssue.Copy(server, fromStranger));
    transaction.put(new Stored(Project.NONE, copy));
    return copy;
  }

  /** Whether the viewer sees it only because it is public. */
  private static boolean isStrangers(SolvedIssue issue, Viewer viewer) {
    return viewer.audiences().stream()
        .filter(issue.audiences()::contains)
        .allMatch(SolvedIssue.EVERYONE::equals);
  }
}
