package dev.recollect.registry;

import dev.recollect.archive.Archive;
import dev.recollect.archive.Ledger;
import dev.recollect.archive.Transaction;
import dev.recollect.model.Project;
import dev.recollect.model.SolvedIssue;
import dev.recollect.model.Stored;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Gatherers;

/** One actor's writes to the registry, within one transaction. Each is audited with it. */
record Entries(Transaction transaction, String actor) {
  private static final int WRITES_PER_TRANSACTION = 1000;

  static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  /** Runs the work in one transaction, and returns its result. */
  static <T> T write(Archive archive, String actor, Function<Entries, T> work) {
    List<T> result = new ArrayList<>(1);
    archive.write(transaction -> result.add(work.apply(new Entries(transaction, actor))));
    return result.getFirst();
  }

  /**
   * Does the work for each of many things, in transactions so short that a running server can wait
   * for one.
   */
  static <T> void writeEach(Archive archive, List<T> things, BiConsumer<Entries, T> work) {
    things.stream()
        .gather(Gatherers.windowFixed(WRITES_PER_TRANSACTION))
        .forEach(
            part ->
                archive.write(
                    transaction ->
                        part.forEach(
                            thing ->
                                work.accept(new Entries(transaction, Viewer.OPERATOR), thing))));
  }

  Ledger ledger() {
    return transaction.ledger();
  }

  Optional<SolvedIssue> get(String siId) {
    return transaction.get(SolvedIssue.idOf("", siId)).map(stored -> (SolvedIssue) stored.item());
  }

  /** Whether the id was ever given out. */
  boolean isTaken(String siId) {
    return ledger().issueFor(siId).isPresent();
  }

  String newId() {
    return IssueIds.of(ledger().nextIssueNumber());
  }

  void add(SolvedIssue issue, String action) {
    ledger().link(issue.siId(), issue.siId());
    transaction.put(new Stored(Project.NONE, issue));
    audit(action, issue.siId(), issue.tier().label());
  }

  void replace(SolvedIssue old, SolvedIssue changed, String action) {
    transaction.put(new Stored(Project.NONE, changed));
    Set<String> kept = changed.audiences();
    old.audiences().stream()
        .filter(audience -> !kept.contains(audience))
        .forEach(audience -> ledger().depart(old.siId(), audience));
    audit(action, old.siId(), changed.tier().label());
  }

  void delete(SolvedIssue old) {
    transaction.remove(old.id());
    old.audiences().forEach(audience -> ledger().depart(old.siId(), audience));
    audit("delete", old.siId(), old.tier().label());
  }

  void audit(String action, String subject, String detail) {
    ledger().audit(new Ledger.AuditEntry(now(), actor, action, subject, detail));
  }
}
