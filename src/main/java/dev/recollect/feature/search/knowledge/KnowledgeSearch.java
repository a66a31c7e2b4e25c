package dev.recollect.feature.search.knowledge;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.document.NoteTags;
import dev.recollect.feature.knowledge.NoteTypes;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.operation.TimeFilters;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code search_knowledge} operation. */
public record KnowledgeSearch(StoreAccess access) {
  private static final int LONGEST_QUERY = 4_000;
  private static final int MOST_RESULTS = 200;

  public record Request(
      @Help("Words; or AND, OR, NOT, brackets and \"phrases\"")
          @Positional(value = "TEXT", from = Input.TEXT)
          String query,
      @Help("Default 5") @Nullable Integer limit,
      @Nullable String project,
      @Help(
              "findings, task, notes, canonical, summary, claude, reference, skill, changelog, review-queue or other")
          @Nullable String type,
      @Help("Such as decision or pitfall") @Nullable String tag,
      @Help("7d, YYYY-MM or YYYY-MM-DD") @Nullable String since,
      @Help("Such as stale or retracted") Note.@Nullable Status status,
      @Help("Superseded and retracted findings and done tasks too") @Named("--history")
          @Nullable Boolean includeHistory,
      @Help("Add an answer drawn from the results") @Nullable Boolean synthesize)
      implements Operation<Results> {
    @Override
    public Results run(OperationContext context) {
      context.get(IndexRefresher.class).prepareSearch(context.caller());
      StoreAccess access = StoreAccess.of(context);
      List<NoteSearch.Found> found = new KnowledgeSearch(access).run(this);
      return new Results(
          found,
          Boolean.TRUE.equals(synthesize) && !found.isEmpty()
              ? AnswerSynthesizer.of(
                  access, query, found.stream().map(NoteSearch.Found::hit).toList())
              : null);
    }
  }

  public record Results(List<NoteSearch.Found> found, @Nullable AnswerSynthesizer synthesis) {}

  private List<NoteSearch.Found> run(Request request) {
    int limit = requireNonNullElse(request.limit(), 5);
    if (limit < 1 || limit > MOST_RESULTS) {
      throw new UsageException(
          "the limit must be from 1 to %d, not %d".formatted(MOST_RESULTS, limit));
    }
    if (request.query().length() > LONGEST_QUERY) {
      throw new UsageException(
          "the query is longer than %d characters; shorten it, or use recall"
              .formatted(LONGEST_QUERY));
    }
    String project = requireNonNullElse(request.project(), "").strip();
    boolean everywhere = project.isEmpty() || project.equalsIgnoreCase("all");
    List<ProjectFolder> projectFolders =
        everywhere ? access.searchedProjectFolders() : access.projectFolders(project);
    Synonyms synonyms =
        Synonyms.of(
            access, projectFolders.size() == 1 ? projectFolders : callersOwn(projectFolders));
    NoteSearch search = new NoteSearch(access, projectFolders, filterOf(request));
    SynonymExpansion plain = new SynonymExpansion(request.query(), synonyms);
    List<NoteSearch.Found> found =
        BooleanQuery.parse(request.query(), synonyms)
            // What holds for a note with none of the words cannot be looked up by them.
            .map(
                condition ->
                    search.best(
                        condition.holdsFor(List.of())
                            ? ""
                            : condition.wanted().collect(Collectors.joining(" ")),
                        limit,
                        note -> condition.holdsFor(termsOf(note)) ? 1 : 0,
                        true))
            .orElseGet(() -> search.best(plain.words(), limit, plain::fit, true));
    if (found.isEmpty() && everywhere) {
      noteLeftOut(projectFolders);
    }
    access.announce(
        "post-search",
        request.project(),
        Map.of("PHREN_QUERY", request.query(), "PHREN_RESULT_COUNT", String.valueOf(found.size())));
    return found;
  }

  private void noteLeftOut(List<ProjectFolder> searched) {
    long leftOut =
        access.registeredStores().stream()
            .flatMap(registered -> registered.projectFolders().stream())
            .filter(projectFolder -> !searched.contains(projectFolder))
            .count();
    if (leftOut > 0) {
      access
          .caller()
          .feedback()
          .notice(
              "the profile leaves out %s; name one as the project to search it"
                  .formatted(Texts.count(leftOut, "project")));
    }
  }

  static List<String> termsOf(Note note) {
    return TextAnalyzer.terms(note.title() + "\n" + note.text());
  }

  /**
   * Finding the caller's project reads every project's settings, which is worth it only if one has
   * synonyms.
   */
  private List<ProjectFolder> callersOwn(List<ProjectFolder> projectFolders) {
    return projectFolders.stream().anyMatch(Synonyms::areIn)
        ? access.here().stream().toList()
        : List.of();
  }

  private Filter filterOf(Request request) {
    List<Set<String>> tags = new ArrayList<>();
    Note.Kind kind =
        request.type() == null || request.type().isBlank() ? null : NoteTypes.parse(request.type());
    boolean history = Boolean.TRUE.equals(request.includeHistory()) || request.status() != null;
    if (kind != null || history) {
      tags.add(
          Stream.of(Note.Kind.values())
              .filter(one -> kind == null ? one != Note.Kind.REVIEW : one == kind)
              .map(NoteTags::kind)
              .collect(Collectors.toSet()));
    }
    if (!history && kind != Note.Kind.REVIEW) {
      tags.add(Set.of(NoteTags.CURRENT));
    }
    if (request.status() != null) {
      tags.add(Set.of(NoteTags.status(request.status())));
    }
    if (request.tag() != null && !request.tag().isBlank()) {
      String tag = Tags.checked(request.tag());
      Tags.doubt(tag).ifPresent(access.caller().feedback()::notice);
      tags.add(Set.of(NoteTags.tag(tag)));
    }
    return new Filter(
        Set.of(),
        tags,
        Set.of(),
        TimeFilters.startOf("since", request.since(), Clock.systemUTC()),
        null);
  }
}
