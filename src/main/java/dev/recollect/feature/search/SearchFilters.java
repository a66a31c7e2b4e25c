package dev.recollect.feature.search;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.index.Filter;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.document.Documents;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.TimeFilters;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request's filters, checked. */
public record SearchFilters(
    @Nullable SourceType type,
    @Nullable Instant since,
    @Nullable Instant before,
    @Nullable Agent agent,
    @Nullable String branch,
    @Nullable String file,
    boolean userOnly) {

  public static SearchFilters of(SearchRequest request, Caller caller) {
    Clock clock = Clock.system(caller.environment().zone());
    Instant since = TimeFilters.startOf("since", request.since(), clock);
    Instant until = TimeFilters.endOf("until", request.until(), clock);
    if (since != null && until != null && since.isAfter(until)) {
      throw new UsageException("since is later than until, so nothing can match; swap them");
    }
    return new SearchFilters(
        given(request.sourceType())
            .filter(type -> !type.equalsIgnoreCase("all"))
            .map(SourceType::parse)
            .orElse(null),
        since,
        until,
        given(request.agent()).map(Agent::parse).orElse(null),
        given(request.branch()).orElse(null),
        given(request.file()).orElse(null),
        Boolean.TRUE.equals(request.userOnly()));
  }

  boolean narrows() {
    return !equals(new SearchFilters(null, null, null, null, null, null, false));
  }

  Set<SourceType> types() {
    return type != null
        ? EnumSet.of(type)
        : agent != null || branch != null || userOnly
            ? EnumSet.of(SourceType.AGENT_TURN)
            : EnumSet.allOf(SourceType.class);
  }

  /** A checkout makes every file new, so code is listed by time only when it is asked for. */
  Set<SourceType> typesForBrowsing() {
    Set<SourceType> types = EnumSet.copyOf(types());
    if (type == null) {
      types.remove(SourceType.CODE);
    }
    return types;
  }

  public Filter filter(
      Optional<Project> scope, IndexRefresher.Here here, Set<Long> hiddenGroups, Caller caller) {
    List<Set<String>> tags = new ArrayList<>();
    if (agent != null) {
      tags.add(Set.of(Documents.agentTag(agent)));
    }
    if (branch != null) {
      tags.add(Set.of(Documents.branchTag(branch)));
    }
    if (userOnly) {
      tags.add(Set.of(Documents.USER_SPOKE));
    }
    if (file != null) {
      tags.add(
          spellingsOf(file, scope, here, caller)
              .map(Documents::fileTag)
              .collect(Collectors.toSet()));
    }
    return new Filter(
        scope.map(project -> Set.copyOf(List.of(project.id(), Project.NONE))).orElse(Set.of()),
        tags,
        hiddenGroups,
        since,
        before);
  }

  /**
   * A path may be meant from the repository's root, from the working directory, or as a bare name.
   */
  private static Stream<String> spellingsOf(
      String file, Optional<Project> scope, IndexRefresher.Here here, Caller caller) {
    Path resolved = caller.environment().resolve(file);
    String whole = FolderNames.of(resolved);
    // Within this repository, another's file must not match its namesake here.
    boolean onlyHere =
        scope.isPresent() && here.project() != null && scope.get().id() == here.project().id();
    Optional<Worktree> holder =
        onlyHere
            ? Optional.empty()
            : Optional.ofNullable(resolved.getParent()).flatMap(Worktree::containing);
    Stream<String> fromRoot =
        Stream.concat(Stream.ofNullable(here.tree()), holder.stream())
            .map(tree -> FolderNames.of(tree.root()) + "/")
            .flatMap(
                root ->
                    Stream.of(FolderNames.real(whole))
                        .filter(path -> path.startsWith(root))
                        .map(path -> path.substring(root.length())));
    return Stream.concat(
        Stream.of(FolderNames.normalise(file).replaceFirst("^\\./", ""), whole), fromRoot);
  }

  private static Optional<String> given(@Nullable String text) {
    return Optional.ofNullable(text).map(String::strip).filter(value -> !value.isEmpty());
  }
}
