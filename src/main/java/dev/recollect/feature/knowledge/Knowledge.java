package dev.recollect.feature.knowledge;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.indexing.AgentNoteIndexer;
import dev.recollect.feature.knowledge.indexing.DelayedIndexCommit;
import dev.recollect.feature.knowledge.indexing.KnowledgeIndexer;
import dev.recollect.feature.knowledge.session.SessionFiles;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import java.util.Map;

/** The written knowledge of one data home. */
public final class Knowledge implements AutoCloseable {
  private final OpenStores openStores;
  private final KnowledgeIndexer indexer;
  private final DelayedIndexCommit delayedCommit;

  private final SolvedIssues issues;

  public Knowledge(Storage storage, SolvedIssues issues) {
    this.issues = issues;
    this.openStores = OpenStores.of(storage);

    this.indexer = KnowledgeIndexer.of(storage);
    this.delayedCommit = new DelayedIndexCommit(storage);
    openStores.listenForWrites(delayedCommit::written);
    openStores.listen(SessionFiles::count);
    storage.followers().add(new AgentNoteIndexer(storage, indexer));
  }

  /** For one request, on one thread. */
  public KnowledgeServices servicesFor(Caller caller) {
    return new KnowledgeServices(new StoreAccess(openStores, caller), indexer, issues);
  }

  /**
   * Tells the custom hooks of an event that does not otherwise concern the store, and so must not
   * fail with it.
   */
  public void announce(Caller caller, String event, Map<String, String> variables) {
    try {
      servicesFor(caller).access().announce(event, null, variables);
    } catch (RecollectException e) {
      caller.feedback().notice(String.valueOf(e.getMessage()));
    }
  }

  /** Forgets as asked. A note goes from its file too, or it would only be hidden. */
  public Forget.Result forget(
      Caller caller, Forget.Request request, Forget forgetting, Forget.DerivedData derivedData) {
    return request.target() instanceof Forget.Target.Id(ItemId id)
            && id.type() == SourceType.NOTE
            && !request.dryRun()
        ? servicesFor(caller)
            .revisions()
            .forget(id, () -> forgetting.forget(caller, request, derivedData))
        : forgetting.forget(caller, request, derivedData);
  }

  /** Indexes the caller's stores. One that is damaged is reported, and stops nothing else. */
  public void catchUp(Caller caller) {
    try {
      servicesFor(caller).catchUp();
    } catch (RecollectException e) {
      caller.feedback().notice("written knowledge was not indexed: " + e.getMessage());
    }
  }

  public OpenStores openStores() {
    return openStores;
  }

  public KnowledgeIndexer indexer() {
    return indexer;
  }

  @Override
  public void close() {
    delayedCommit.close();
    indexer.close();
  }
}
