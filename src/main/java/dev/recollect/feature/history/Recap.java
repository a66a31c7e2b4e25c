package dev.recollect.feature.history;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.provenance.CommitLinks;
import dev.recollect.feature.search.hit.HitFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Answers "Where was I?": for each project, what was asked, concluded, shipped and left open in a
 * period.
 */
public record Recap(List<OfProject> projects, int leftOut, @JsonIgnore ZoneId zone) {
  private static final Duration DEFAULT_PERIOD = Duration.ofDays(7);
  private static final int MOST_READ = 500;

  public record Request(
      ConversationFilters filters, @Default("20") @Help("How many conversations") int limit)
      implements Operation<Recap> {
    @Override
    public Recap run(OperationContext context) {
      return of(
          context.get(Storage.class), context.get(IndexRefresher.class), context.caller(), this);
    }
  }

  /** Both lists are last active first. */
  public record OfProject(String repo, List<Entry> conversations, List<Runs> automatic) {}

  /** {@code id} is the first turn's, to read the conversation from. */
  public record Entry(
      ItemId id, String session, Agent agent, int turns, Instant end, Handover handover) {
    public List<String> lines() {
      return Stream.of(
              handover.story().stream(),
              handover.delivery().describe().stream(),
              handover.looseEnds().stream())
          .flatMap(some -> some)
          .toList();
    }
  }

  /** One-turn conversations that a script or a button started with the same request. */
  public record Runs(String request, int count, ItemId latest) {}

  /**
   * The default period ends with the last conversation, so that it is not empty after a holiday.
   */
  private static Recap of(
      Storage storage, IndexRefresher refresher, Caller caller, Request request) {
    if (request.limit() < 1 || request.limit() > MOST_READ) {
      throw new UsageException(
          "the limit must be from 1 to %d, not %d".formatted(MOST_READ, request.limit()));
    }
    ConversationFilters given = request.filters();
    List<Archive.Conversation> all = given.select(storage, refresher, caller, MOST_READ);
    if (!Texts.isGiven(given.since()) && !all.isEmpty()) {
      Instant from = all.getFirst().end().minus(DEFAULT_PERIOD);
      all = all.stream().takeWhile(talk -> !talk.end().isBefore(from)).toList();
    }
    Map<String, List<Turn>> single = new HashMap<>();
    all.stream()
        .filter(talk -> talk.turns() == 1)
        .forEach(
            talk ->
                single.put(
                    talk.session(),
                    Handover.turnsOf(storage.archive(), talk.agent(), talk.session()).stream()
                        .map(stored -> (Turn) stored.item())
                        .toList()));
    Set<String> automatic = AutomaticRuns.among(single.values());
    List<Archive.Conversation> held =
        all.stream().filter(talk -> !automatic.contains(talk.session())).toList();
    List<Archive.Conversation> shown = held.stream().limit(request.limit()).toList();
    CommitLinks links = new HitFactory(storage, caller).links;
    List<OfProject> projects = new ArrayList<>();
    all.stream()
        .collect(
            Collectors.groupingBy(
                Archive.Conversation::project, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (project, talks) ->
                projects.add(
                    new OfProject(
                        storage.projects().catalog().nameOf(project),
                        talks.stream()
                            .filter(shown::contains)
                            .flatMap(talk -> entryOf(storage.archive(), links, talk).stream())
                            .toList(),
                        folded(
                            talks.stream()
                                .filter(talk -> automatic.contains(talk.session()))
                                .flatMap(
                                    talk ->
                                        single
                                            .getOrDefault(talk.session(), List.of())
                                            .stream())))));
    projects.removeIf(
        project -> project.conversations().isEmpty() && project.automatic().isEmpty());
    return new Recap(projects, held.size() - shown.size(), caller.environment().zone());
  }

  private static Optional<Entry> entryOf(
      Archive archive, CommitLinks links, Archive.Conversation talk) {
    List<Stored> turns = Handover.turnsOf(archive, talk.agent(), talk.session());
    return turns.stream()
        .findFirst()
        .map(
            first ->
                new Entry(
                    first.id(),
                    talk.session(),
                    talk.agent(),
                    turns.size(),
                    talk.end(),
                    Handover.of(archive, links, turns)));
  }

  private static List<Runs> folded(Stream<Turn> turns) {
    return turns
        .collect(
            Collectors.groupingBy(
                AutomaticRuns::openingOf, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(
            runs ->
                new Runs(TurnQuotes.request(runs.getFirst()), runs.size(), runs.getFirst().id()))
        .toList();
  }
}
