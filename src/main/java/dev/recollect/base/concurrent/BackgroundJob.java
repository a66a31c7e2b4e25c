package dev.recollect.base.concurrent;

import java.util.Locale;

/** A kind of work that nobody waits for, and what a user can do when it fails. */
public enum BackgroundJob {
  CATCH_UP("reading new work", true, "run `recollect index`, which shows the cause"),
  INDEX("updating the index", true, "check the free space, then run `recollect index`"),
  MODEL("loading the model", true, "run `recollect index --wait` to try again"),
  EMBEDDING(
      "embedding", true, "run `recollect index --wait`, or `recollect config set model none`"),
  KNOWLEDGE("indexing written knowledge", false, "mend the file, then run `recollect index`"),
  WATCHING(
      "watching for new work",
      false,
      "each request still catches up; `recollect daemon stop` starts the watching afresh"),
  LINKING(
      "linking commits to conversations",
      false,
      "mend the repository, then run `recollect index --reindex` in it"),
  TEAM_SYNC(
      "syncing with the team server",
      false,
      "see `recollect team status`, then run `recollect team sync`"),
  HOOKS(
      "the work that follows hooks",
      false,
      "if it repeats, run `recollect daemon stop` for a fresh daemon"),
  WARM_UP("getting ready for requests", false, "run `recollect index`, which shows the cause"),
  SERVING("serving clients", false, "run `recollect daemon stop` for a fresh daemon"),
  PROGRAMS("running other programs", false, "run `recollect daemon stop` for a fresh daemon"),
  MEMORY("freeing memory", false, "run `recollect daemon stop` for a fresh daemon");

  private final String description;
  private final boolean essential;
  private final String remedy;

  BackgroundJob(String description, boolean essential, String remedy) {
    this.description = description;
    this.essential = essential;
    this.remedy = remedy;
  }

  public String description() {
    return description;
  }

  /** Whether all new work stays out of reach for as long as this job fails. */
  public boolean isEssential() {
    return essential;
  }

  public String remedy() {
    return remedy;
  }

  String threadName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
