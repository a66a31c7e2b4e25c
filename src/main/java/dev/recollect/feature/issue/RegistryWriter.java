package dev.recollect.feature.issue;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Stored;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.component.archive.Transaction;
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
record RegistryWriter(Transaction transaction, String actor) {
  private static final int WRITES_PER_TRANSACTION = 1000;

  static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  /** Runs the work in one transaction, and returns its result. */
  static <T> T write(Archive archive, String actor, Function<RegistryWriter, T> work) {
    List<T> result = new ArrayList<>(1);
    archive.write(transaction -> result.add(work.apply(new RegistryWriter(transaction, actor))));
    return result.getFirst();
  }

  /**
   * Does the work for each of many things, in transactions so short that a running server can wait
   * for one.
   */
  static <T> void writeEach(Archive archive, List<T> things, BiConsumer<RegistryWriter, T> work) {
    things.stream()
        .gather(Gatherers.windowFixed(WRITES_PER_TRANSACTION))
        .forEach(
            part ->
                archive.write(
                    transaction ->
                        part.forEach(
                            thing ->
                                work.accept(
                                    new RegistryWriter(transaction, Viewer.OPERATOR), thing))));
  }

  RegistryTables tables() {
    return transaction.tables();
  }

  Optional<SolvedIssue> get(String siId) {
    return transaction.get(SolvedIssue.idOf("", siId)).map(stored -> (SolvedIssue) stored.item());
  }

  /** Whether the id was ever given out. */
  boolean isTaken(String siId) {
    return tables().issueFor(siId).isPresent();
  }

  String newId() {
    return IssueIds.of(tables().nextIssueNumber());
  }

  void add(SolvedIssue issue, String action) {
    tables().link(issue.siId(), issue.siId());
    transaction.put(new Stored(Project.NONE, issue));
    audit(action, issue.siId(), issue.tier().label());
  }

  void replace(SolvedIssue old, SolvedIssue changed, String action) {
    transaction.put(new Stored(Project.NONE, changed));
    Set<String> kept = changed.audiences();
    old.audiences().stream()
        .filter(audience -> !kept.contains(audience))
        .forEach(audience -> tables().depart(old.siId(), audience));
    audit(action, old.siId(), changed.tier().label());
  }

  void delete(SolvedIssue old) {
    transaction.remove(old.id());
    old.audiences().forEach(audience -> tables().depart(old.siId(), audience));
    audit("delete", old.siId(), old.tier().label());
  }

  void audit(String action, String subject, String detail) {
    tables().audit(new RegistryTables.AuditEntry(now(), actor, action, subject, detail));
  }
}
