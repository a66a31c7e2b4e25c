package dev.recollect.feature.history;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Help;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.RepoScope;
import dev.recollect.feature.search.SearchFilters;
import dev.recollect.feature.search.SearchRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The filters of a search, for choosing conversations. One passes if any of its turns passes them
 * all.
 */
public record ConversationFilters(
    @Help("A repository's name, or all; default the current one") @Nullable String repo,
    @Help("24h, 7d, 2w, YYYY-MM or YYYY-MM-DD") @Nullable String since,
    @Help("Like since") @Nullable String until,
    @Help("Only this agent's conversations") @Nullable String agent,
    @Help("Only conversations on this git branch") @Nullable String branch,
    @Help("Only conversations that edited this file or folder") @Nullable String file) {
  private static final int MOST_TURNS = 20_000;

  public static ConversationFilters of(@Nullable String repo, @Nullable String since) {
    return new ConversationFilters(repo, since, null, null, null, null);
  }

  /** Last active first. */
  List<Archive.Conversation> select(
      Storage storage, IndexRefresher refresher, Caller caller, int limit) {
    if (limit < 1) {
      throw new UsageException("the limit must be 1 or more, not " + limit);
    }
    SearchFilters checked =
        SearchFilters.of(
            new SearchRequest(
                null, null, repo, null, since, until, agent, branch, file, null, null),
            caller);
    IndexRefresher.Here here = refresher.prepare(caller);
    Optional<Project> scope = RepoScope.resolve(repo, here, storage.projects().catalog());
    ItemSelection selection =
        ItemSelection.ALL
            .within(
                scope.map(project -> ProjectConversations.scopeOf(storage, project)).orElse(null))
            .between(checked.since(), checked.before());
    Filter filter = checked.filter(scope, here, Set.of(), caller);
    // Only the index knows a turn's branch and files.
    return filter.tags().isEmpty()
        ? storage.archive().conversations(selection, limit)
        : storage.index().newest(Set.of(SourceType.AGENT_TURN), filter, MOST_TURNS).stream()
            .flatMap(id -> storage.archive().get(id).stream())
            .map(stored -> ((Turn) stored.item()).session())
            .distinct()
            .flatMap(
                session ->
                    storage.archive().conversations(selection.inSession(session), 1).stream())
            .limit(limit)
            .sorted(Comparator.comparing(Archive.Conversation::end).reversed())
            .toList();
  }
}
