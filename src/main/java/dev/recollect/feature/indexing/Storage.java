package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.util.Singletons;
import dev.recollect.component.agent.LogRoots;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.code.Chunker;
import dev.recollect.component.index.Index;
import dev.recollect.component.project.Projects;
import dev.recollect.component.transcript.LogRoot;
import dev.recollect.feature.provenance.LinkUpdater;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * The open parts of one data home, which the operations share.
 *
 * @param shared what the packages above keep while the home is open
 * @param writable false beside another process's lock, or in a read-only folder
 */
public record Storage(
    boolean writable,
    Archive archive,
    Index index,
    Projects projects,
    HomeSettings home,
    IndexedWorktrees checkouts,
    IndexJobQueue jobs,
    IndexUpdater feed,
    EmbeddingModel model,
    BackgroundEmbedder vectors,
    Chunker chunker,
    LinkUpdater linkUpdater,
    List<ExtraSource> followers,
    Singletons shared,
    Background background)
    implements AutoCloseable {

  /** Takes ownership of the archive and the index. */
  public static Storage over(Archive archive, Index index, boolean writable, Path cache) {
    Background background = new Background();
    Projects projects = new Projects(archive, writable);
    HomeSettings home = new HomeSettings(archive);
    EmbeddingModel model = new EmbeddingModel(archive, index, writable, background);
    return new Storage(
        writable,
        archive,
        index,
        projects,
        home,
        new IndexedWorktrees(archive, projects),
        new IndexJobQueue(background),
        new IndexUpdater(archive, index, background),
        model,
        new BackgroundEmbedder(archive, index, model, () -> writable && home.embeds(), background),
        new Chunker(cache.resolve("native")),
        new LinkUpdater(archive, background),
        new CopyOnWriteArrayList<>(),
        new Singletons(),
        background);
  }

  /**
   * Where logs are read from: the home's folders, and the projects that have a log of their own.
   */
  public List<LogRoot> logRoots() {
    return Stream.concat(
            home.logRoots().stream(),
            LogRoots.inProjects(LogSource.knownFolders(projects)).stream())
        .distinct()
        .toList();
  }

  public boolean isBusy() {
    return jobs.isBusy() || vectors.isBusy();
  }

  /** Runs on the job thread, while the index catches up on its own. */
  void followLinks(boolean afresh) {
    linkUpdater.follow(checkouts.clones(null), afresh, jobs::advance);
  }

  public WriteBatch newBatch() {
    return new WriteBatch(archive, feed, home.masker());
  }

  @Override
  public void close() {
    try (archive;
        index;
        model;
        vectors;
        feed) {
      jobs.close();
    }
  }
}
