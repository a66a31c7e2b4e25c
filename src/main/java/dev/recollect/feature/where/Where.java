package dev.recollect.feature.where;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.ranking.Query;
import dev.recollect.feature.ranking.WeightedTerms;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code where} operation: the files that a task will most likely touch, each with its
 * evidence.
 */
public record Where(Storage storage, IndexRefresher refresher) {
  public static final int DEFAULT_FILES = 5;
  private static final int MOST_FILES = 100;

  public record Request(
      @Help("What is to be done") @Positional(value = "TEXT", from = Input.TEXT) String task,
      @Help("How many files; default 5") @Named({"-k", "--limit"}) @Nullable Integer k)
      implements Operation<Answer> {
    @Override
    public Answer run(OperationContext context) {
      return new Where(context.get(Storage.class), context.get(IndexRefresher.class))
          .where(context.caller(), this);
    }
  }

  public record File(String path, double score, List<String> reasons, List<Hit> evidence) {}

  public record Answer(List<File> files) {}

  private Answer where(Caller caller, Request request) {
    int wanted = requireNonNullElse(request.k(), DEFAULT_FILES);
    if (wanted < 1 || wanted > MOST_FILES) {
      throw new UsageException("k must be from 1 to %d, not %d".formatted(MOST_FILES, wanted));
    }
    if (request.task().isBlank()) {
      throw new UsageException(
          "the task is empty; say what is to be done, as in \"retry failed uploads\"");
    }
    IndexRefresher.Here here = refresher.prepareSearch(caller);
    if (here.tree() == null || here.project() == null) {
      throw new RecollectException(
          "%s is not in a git repository, or that repository is excluded; run `where` inside one"
              .formatted(caller.environment().directory()));
    }
    HitFactory hits = new HitFactory(storage, caller);
    HitFactory.Match match =
        HitFactory.Match.of(
            WeightedTerms.of(Texts.cut(request.task(), Query.LONGEST)), 0, List.of());
    Map<ItemId, Optional<Hit>> made = new HashMap<>();
    Function<ItemId, Optional<Hit>> hitOf =
        id ->
            storage
                .archive()
                .get(id)
                .map(stored -> hits.brief(stored, hits.links.of(stored), match));
    return new Answer(
        FileRanker.rank(storage, caller, here.tree(), here.project().id(), request.task())
            .files()
            .stream()
            .limit(wanted)
            .map(
                file ->
                    new File(
                        file.path(),
                        Math.round(file.score() * 100) / 100.0,
                        file.reasons(),
                        file.evidence().stream()
                            .flatMap(id -> made.computeIfAbsent(id, hitOf).stream())
                            .toList()))
            .toList());
  }
}
