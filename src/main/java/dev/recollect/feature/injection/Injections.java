package dev.recollect.feature.injection;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.search.RepoScope;
import dev.recollect.feature.search.hit.Hit;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows the user what the hooks have put into their conversations. */
public final class Injections {
  /**
   * @param repo as in a search
   * @param session a conversation's id or its start, in any repository
   */
  public record Request(
      @Help("A repository's name, or all; default the current one") @Nullable String repo,
      @Help("Only this conversation; the start of its id will do") @Nullable String session,
      @Default("20") @Help("How many") int limit)
      implements Operation<List<Injection>> {
    @Override
    public List<Injection> run(OperationContext context) {
      return new Injections(context.get(Storage.class), context.get(IndexRefresher.class))
          .list(context.caller(), this);
    }
  }

  /**
   * {@code hit} is null once the item has been forgotten or removed. {@code reason} is in words.
   */
  public record Given(ItemId id, @Nullable Hit hit, String reason) {}

  /** The turn in which a hook spoke, and the start of its prompt. */
  public record PromptingTurn(ItemId turn, String prompt) {}

  /**
   * What one hook gave.
   *
   * @param trigger the prompt, the command or the file that it answered; null for a briefing, and
   *     once forgotten
   * @param occasion null until its conversation has been indexed
   */
  public record Injection(
      Instant time,
      Agent agent,
      String session,
      String repo,
      HookEvent hook,
      @Nullable String trigger,
      @Nullable PromptingTurn occasion,
      List<Given> memories) {}

  /** An agent may log a prompt only once its hooks have answered. */
  private static final Duration LOGGING_DELAY = Duration.ofSeconds(10);

  private static final int LONGEST_PROMPT = 300;
  private static final int MOST_WORDS = 8;

  private final Storage storage;
  private final IndexRefresher refresher;

  Injections(Storage storage, IndexRefresher refresher) {
    this.storage = storage;
    this.refresher = refresher;
  }

  /** Newest first. */
  List<Injection> list(Caller caller, Request request) {
    if (request.limit() < 1) {
      throw new UsageException("the limit must be 1 or more, not " + request.limit());
    }
    ProjectCatalog catalog = storage.projects().catalog();
    Optional<Project> scope = RepoScope.resolve(request.repo(), refresher.locate(caller), catalog);
    Predicate<InjectionLog.Line> wanted =
        line ->
            !line.ids().isEmpty()
                && (request.session() != null
                    ? line.session().startsWith(request.session())
                    : scope.map(project -> project.id() == line.project()).orElse(true));
    Lookup lookup = new Lookup(storage, refresher);
    return new InjectionLog(caller.environment())
        .all()
        .flatMap(List::stream)
        .filter(wanted)
        .sorted(Comparator.comparing(InjectionLog.Line::time).reversed())
        .limit(request.limit())
        .map(
            line -> {
              Optional<Turn> turn = turnOf(line);
              return new Injection(
                  line.time(),
                  line.agent(),
                  line.session(),
                  catalog.nameOf(line.project()),
                  line.hook(),
                  line.trigger(),
                  turn.map(
                          one ->
                              new PromptingTurn(
                                  one.id(),
                                  Texts.cut(Texts.oneLine(one.question()), LONGEST_PROMPT)))
                      .orElse(null),
                  line.memories().stream()
                      .map(
                          memory ->
                              new Given(
                                  memory.id(),
                                  lookup.brief(caller, memory.id()).orElse(null),
                                  reason(
                                      memory,
                                      Optional.ofNullable(line.trigger())
                                          .or(() -> turn.map(Turn::question)))))
                      .toList());
            })
        .toList();
  }

  private Optional<Turn> turnOf(InjectionLog.Line line) {
    Instant from = line.hook() == HookEvent.TOOL ? Instant.EPOCH : line.time().minus(LOGGING_DELAY);
    Instant to =
        switch (line.hook()) {
          case SESSION_START -> Instant.now();
          case PROMPT -> line.time().plus(LOGGING_DELAY);
          case BEFORE_TOOL, TOOL, STOP -> line.time();
        };
    return storage
        .archive()
        .timeline(timeline -> timeline.nearest(line.session(), line.time(), from, to))
        .flatMap(storage.archive()::get)
        .map(stored -> (Turn) stored.item());
  }

  private String reason(Memory memory, Optional<String> prompt) {
    List<String> words =
        prompt
            .filter(_ -> memory.reason() == InjectionReason.PROMPT_MATCH)
            .map(text -> sharedWords(text, memory.id()))
            .orElse(List.of());
    return memory.reason().words
        + (words.isEmpty() ? "" : ", and shares the words " + String.join(", ", words));
  }

  /** As the prompt spells them. */
  private List<String> sharedWords(String prompt, ItemId given) {
    Set<String> held = new HashSet<>();
    storage
        .archive()
        .get(given)
        .ifPresent(
            stored ->
                stored
                    .item()
                    .mapText(
                        text -> {
                          held.addAll(TextAnalyzer.terms(text));
                          return text;
                        }));
    held.retainAll(TextAnalyzer.queryTerms(prompt));
    Set<String> words = new LinkedHashSet<>();
    TextAnalyzer.scan(
        prompt,
        (term, start, end) -> {
          if (held.remove(term)) {
            words.add(prompt.substring(start, end));
          }
        });
    return words.stream().limit(MOST_WORDS).toList();
  }
}
