package dev.recollect.feature.knowledge.admin;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.base.wire.Version;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.indexing.KnowledgeIndexer;
import dev.recollect.feature.knowledge.review.Consolidation;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocalState;
import dev.recollect.feature.knowledge.store.Profile;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How the written knowledge stands. It reports a damaged file instead of failing on it. */
public record KnowledgeHealth(
    String version,
    @Nullable String profile,
    String machine,
    String actor,
    int projectCount,
    Index index,
    boolean mcpEnabled,
    boolean hooksEnabled,
    @Nullable String proactivity,
    @Nullable String taskMode,
    String syncStatus,
    String syncDetail,
    @Nullable List<Consolidation.Advice> consolidation,
    List<String> warnings,
    String phrenPath) {
  public record Request(@Help("Default true") @NoOption @Nullable Boolean includeConsolidation)
      implements KnowledgeOperation<KnowledgeHealth> {
    @Override
    public KnowledgeHealth run(StoreAccess access) {
      return of(access, KnowledgeIndexer.of(access.storage()), this);
    }
  }

  /** {@code notes} counts the findings, tasks and sections that can be searched. */
  public record Index(long notes, boolean busy) {}

  public static KnowledgeHealth of(StoreAccess access, KnowledgeIndexer indexer, Request request) {
    Warnings warnings = new Warnings(new LinkedHashSet<>());
    List<ProjectFolder> projectFolders = warnings.attempt(access::projectFolders).orElse(List.of());
    List<RegisteredStore> registeredStores =
        warnings.attempt(access::registeredStores).orElse(List.of());
    warnings.attempt(
        () -> {
          indexer.catchUp(access);
          return true;
        });
    Stream.concat(Stream.of(access.global()), projectFolders.stream())
        .forEach(projectFolder -> warnings.attempt(() -> Roles.of(access.actor(), projectFolder)));
    access.missingStore().ifPresent(warnings.lines()::add);
    registeredStores.stream()
        .skip(1)
        .filter(registered -> !registered.store().has(""))
        .forEach(
            registered ->
                warnings
                    .lines()
                    .add(
                        "the store %s is not on this machine; `recollect sync --clone` fetches it"
                            .formatted(registered.name())));
    warnings
        .attempt(() -> new Skills(access).list(new Skills.Scope(null)))
        .ifPresent(
            listing ->
                listing.problems().forEach(problem -> warnings.lines().add(problem.message())));
    warnings
        .attempt(new Skills(access)::waiting)
        .filter(skills -> !skills.isEmpty())
        .ifPresent(
            skills ->
                warnings
                    .lines()
                    .add(
                        "these skills wait for `recollect skills approve`: "
                            + String.join(", ", skills)));
    List<Sync.Outcome> syncs =
        warnings
            .attempt(
                () ->
                    registeredStores.stream()
                        .flatMap(registered -> new Sync(access).last(registered).stream())
                        .toList())
            .orElse(List.of());
    JsonNode preferences =
        warnings
            .attempt(() -> access.local().data(LocalState.PREFERENCES))
            .orElseGet(JsonAndYaml.JSON::missingNode);
    return new KnowledgeHealth(
        Version.number(),
        warnings
            .attempt(access::profile)
            .flatMap(profile -> profile.map(Profile::name))
            .orElse(null),
        access.machine(),
        access.actor(),
        projectFolders.size(),
        new Index(
            access.storage().archive().counts().stream()
                .filter(count -> count.type() == SourceType.NOTE)
                .mapToLong(Archive.Count::items)
                .sum(),
            access.storage().isBusy()),
        preferences.path("mcpEnabled").asBoolean(true),
        preferences.path("hooksEnabled").asBoolean(true),
        warnings
            .attempt(() -> Choices.label(access.policy(access.global()).proactivity()))
            .orElse(null),
        warnings
            .attempt(() -> Choices.label(access.policy(access.global()).taskMode()))
            .orElse(null),
        syncs.isEmpty()
            ? "never"
            : syncs.stream().anyMatch(sync -> sync.error() != null)
                ? "error"
                : syncs.stream().anyMatch(Sync.Outcome::reachedRemote) ? "synced" : "local-only",
        syncs.stream()
            .map(sync -> sync.text() + " (" + sync.at() + ")")
            .collect(Collectors.joining("\n")),
        Boolean.FALSE.equals(request.includeConsolidation())
            ? null
            : projectFolders.stream()
                .flatMap(
                    projectFolder ->
                        warnings
                            .attempt(() -> new Consolidation(access).advice(projectFolder))
                            .stream())
                .toList(),
        List.copyOf(warnings.lines()),
        access.store().root().toString());
  }

  public String text() {
    return "%s: %s, %s searchable\nMachine %s, actor %s, %s\nSync: %s"
            .formatted(
                phrenPath,
                Texts.count(projectCount, "project"),
                Texts.count(index.notes(), "item"),
                machine,
                actor,
                profile == null ? "no profile" : "profile " + profile,
                syncDetail.isEmpty() ? syncStatus : syncDetail)
        + warnings.stream().map(warning -> "\nWarning: " + warning).collect(Collectors.joining());
  }

  private record Warnings(Set<String> lines) {
    <T> Optional<T> attempt(Supplier<T> reading) {
      try {
        return Optional.of(reading.get());
      } catch (RecollectException e) {
        lines.add(String.valueOf(e.getMessage()));
        return Optional.empty();
      }
    }
  }
}
