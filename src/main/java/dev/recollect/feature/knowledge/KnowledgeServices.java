package dev.recollect.feature.knowledge;

import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.admin.ProjectArchiver;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.indexing.KnowledgeIndexer;
import dev.recollect.feature.knowledge.note.Notes;
import dev.recollect.feature.knowledge.note.Truths;
import dev.recollect.feature.knowledge.review.Candidates;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.review.StaleFindings;
import dev.recollect.feature.knowledge.session.Sessions;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.feature.knowledge.task.Checkpoints;
import dev.recollect.feature.knowledge.task.Tasks;
import dev.recollect.feature.operation.OperationContext;

/** Everything that one caller can do with written knowledge. Each part is cheap to make. */
public record KnowledgeServices(StoreAccess access, KnowledgeIndexer indexer, SolvedIssues issues) {
  public static KnowledgeServices of(OperationContext context) {
    return context.get(Knowledge.class).servicesFor(context.caller());
  }

  public NoteRevisions revisions() {
    return new NoteRevisions(this);
  }

  public Findings findings() {
    return new Findings(access);
  }

  public Tasks tasks() {
    return new Tasks(access);
  }

  public Checkpoints checkpoints() {
    return new Checkpoints(access);
  }

  public Truths truths() {
    return new Truths(access);
  }

  public Notes notes() {
    return new Notes(access);
  }

  public ReviewQueue review() {
    return new ReviewQueue(access, issues);
  }

  public Candidates candidates() {
    return new Candidates(access);
  }

  public StaleFindings upkeep() {
    return new StaleFindings(access);
  }

  public Impact impact() {
    return new Impact(access);
  }

  public Skills skills() {
    return new Skills(access);
  }

  public Sessions sessions() {
    return new Sessions(access);
  }

  public Sync sync() {
    return new Sync(access);
  }

  public ProjectArchiver archiver() {
    return new ProjectArchiver(access);
  }

  /** Returns when the index holds what the files do. Only what reads the index needs this. */
  public void catchUp() {
    indexer.catchUp(access);
  }
}
