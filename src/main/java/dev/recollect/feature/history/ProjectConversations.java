package dev.recollect.feature.history;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.ProjectScope;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.Documents;
import java.util.Set;

/** A project's conversations, with those that worked in it and are filed under another. */
final class ProjectConversations {
  /** Each conversation is an argument of a query, twice, and SQLite takes 32,766 of them. */
  private static final int MOST_SHARED_TURNS = 10_000;

  private ProjectConversations() {}

  static ProjectScope scopeOf(Storage storage, Project project) {
    Filter shared = Filter.NONE.and(Set.of(Documents.sharedWithTag(project.id())));
    return new ProjectScope(
        project.id(),
        storage.index().newest(Set.of(SourceType.AGENT_TURN), shared, MOST_SHARED_TURNS).stream()
            .flatMap(id -> storage.archive().get(id).stream())
            .map(stored -> ((Turn) stored.item()).session())
            .distinct()
            .toList());
  }
}
