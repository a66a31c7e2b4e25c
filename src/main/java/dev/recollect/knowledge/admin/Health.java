package dev.recollect.knowledge.admin;

import dev.recollect.archive.Archive;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.mirror.Mirror;
import dev.recollect.knowledge.review.Consolidation;
import dev.recollect.knowledge.skills.Skills;
import dev.recollect.knowledge.store.LocalState;
import dev.recollect.knowledge.store.Mount;
import dev.recollect.knowledge.store.Profile;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.knowledge.sync.Sync;
import dev.recollect.model.Choices;
import dev.recollect.model.Help;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SourceType;
import dev.recollect.model.Texts;
import dev.recollect.wire.Version;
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
public record Health(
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
  public record Request(@Help("Default true") @Nullable Boolean includeConsolidation) {}

  /** {@code notes} counts the findings, tasks and sections that can be searched. */
  public record Index(long notes, boolean busy) {}

  public static Health of(View view, Mirror mirror, Request request) {
    Warnings warnings = new Warnings(new LinkedHashSet<>());
    List<Shelf> shelves = warnings.attempt(view::shelves).orElse(List.of());
    List<Mount> mounts = warnings.attempt(view::mounts).orElse(List.of());
    warnings.attempt(
        () -> {
          mirror.catchUp(view);
          return true;
        });
    Stream.concat(Stream.of(view.global()), shelves.stream())
        .forEach(shelf -> warnings.attempt(() -> Roles.of(view.actor(), shelf)));
    view.missingStore().ifPresent(warnings.lines()::add);
    mounts.stream()
        .skip(1)
        .filter(mount -> !mount.store().has(""))
        .forEach(
            mount ->
                warnings
                    .lines()
                    .add(
                        "the store %s is not on this machine; `recollect sync --clone` fetches it"
                            .formatted(mount.name())));
    warnings
        .attempt(() -> new Skills(view).list(new Skills.Scope(null)))
        .ifPresent(
            listing ->
                listing.problems().forEach(problem -> warnings.lines().add(problem.message())));
    warnings
        .attempt(new Skills(view)::waiting)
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
                    mounts.stream().flatMap(mount -> new Sync(view).last(mount).stream()).toList())
            .orElse(List.of());
    JsonNode preferences =
        warnings
            .attempt(() -> view.local().data(LocalState.PREFERENCES))
            .orElseGet(Structured.JSON::missingNode);
    return new Health(
        Version.number(),
        warnings.attempt(view::profile).flatMap(profile -> profile.map(Profile::name)).orElse(null),
        view.machine(),
        view.actor(),
        shelves.size(),
        new Index(
            view.memory().archive().counts().stream()
                .filter(count -> count.type() == SourceType.NOTE)
                .mapToLong(Archive.Count::items)
                .sum(),
            view.memory().isBusy()),
        preferences.path("mcpEnabled").asBoolean(true),
        preferences.path("hooksEnabled").asBoolean(true),
        warnings
            .attempt(() -> Choices.label(view.policy(view.global()).proactivity()))
            .orElse(null),
        warnings.attempt(() -> Choices.label(view.policy(view.global()).taskMode())).orElse(null),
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
            : shelves.stream()
                .flatMap(
                    shelf -> warnings.attempt(() -> new Consolidation(view).advice(shelf)).stream())
                .toList(),
        List.copyOf(warnings.lines()),
        view.store().root().toString());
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
