package dev.recollect.knowledge;

import dev.recollect.ingest.Forgetting;
import dev.recollect.ingest.Freshness;
import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.mirror.AfterWrites;
import dev.recollect.knowledge.mirror.AgentNotes;
import dev.recollect.knowledge.mirror.Mirror;
import dev.recollect.knowledge.sessions.SessionFiles;
import dev.recollect.knowledge.store.Library;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.ItemId;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SourceType;
import dev.recollect.operation.Caller;
import dev.recollect.registry.IssueDesk;
import java.util.Map;

/** The written knowledge of one data home. */
public final class Knowledge implements AutoCloseable {
  private final Library library;
  private final Mirror mirror;
  private final AfterWrites afterWrites;
  private final Freshness freshness;
  private final IssueDesk issues;

  public Knowledge(Memory memory, Freshness freshness, IssueDesk issues) {
    this.issues = issues;
    this.library = Library.of(memory);
    this.freshness = freshness;
    this.mirror = Mirror.of(memory);
    this.afterWrites = new AfterWrites(memory);
    library.listenForWrites(afterWrites::written);
    library.listen(SessionFiles::count);
    memory.followers().add(new AgentNotes(memory, mirror));
  }

  /** For one request, on one thread. */
  public Desk desk(Caller caller) {
    return new Desk(new View(library, caller), mirror, issues, freshness);
  }

  /**
   * Tells the custom hooks of an event that does not otherwise concern the store, and so must not
   * fail with it.
   */
  public void announce(Caller caller, String event, Map<String, String> variables) {
    try {
      desk(caller).view().announce(event, null, variables);
    } catch (RecollectException e) {
      caller.feedback().notice(String.valueOf(e.getMessage()));
    }
  }

  /** Forgets as asked. A note goes from its file too, or it would only be hidden. */
  public Forgetting.Result forget(
      Caller caller,
      Forgetting.Request request,
      Forgetting forgetting,
      Forgetting.Remnants remnants) {
    return request.target() instanceof Forgetting.Target.Id(ItemId id)
            && id.type() == SourceType.NOTE
            && !request.dryRun()
        ? desk(caller).revisions().forget(id, () -> forgetting.forget(caller, request, remnants))
        : forgetting.forget(caller, request, remnants);
  }

  /** Indexes the caller's stores. One that is damaged is reported, and stops nothing else. */
  public void catchUp(Caller caller) {
    try {
      desk(caller).catchUp();
    } catch (RecollectException e) {
      caller.feedback().notice("written knowledge was not indexed: " + e.getMessage());
    }
  }

  public Library library() {
    return library;
  }

  public Mirror mirror() {
    return mirror;
  }

  @Override
  public void close() {
    afterWrites.close();
    mirror.close();
  }
}
