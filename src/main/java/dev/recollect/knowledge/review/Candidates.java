package dev.recollect.knowledge.review;

import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.ReviewFile;
import dev.recollect.knowledge.rules.Claim;
import dev.recollect.knowledge.rules.Tags;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.knowledge.task.Tasks;
import dev.recollect.model.ItemId;
import dev.recollect.model.Texts;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Findings and tasks that were drawn from a conversation. They stay out of the synced store until
 * someone approves them.
 */
public record Candidates(View view) {
  private static final String FOLDER = "candidates";
  private static final String STATE = FOLDER + "/state.json";
  private static final int REMEMBERED = 2_000;
  private static final double SAME_TASK = 0.6;

  /**
   * False if it is known, was rejected before, or is more than {@code findingSensitivity} allows in
   * one session.
   */
  public boolean proposeFinding(
      Shelf shelf, String text, double confidence, String session, @Nullable ItemId drawnFrom) {
    ReviewFile.Proposal proposal =
        new ReviewFile.Proposal(
            ReviewFile.Section.REVIEW,
            Tags.apply(masked(text), null),
            confidence,
            Author.HOOK.label(),
            null,
            null,
            null);
    String wording = Claim.wordingOf(proposal.text());
    return view.store()
        .exclusively(
            () -> {
              boolean queued =
                  view.local().data(STATE).path("sessions").path(session).asInt(0)
                          < view.policy(shelf).capturesPerSession()
                      && new Findings(view)
                          .in(shelf).stream()
                              .noneMatch(
                                  one -> one.entry().bullet().claim().wording().equals(wording))
                      && queue(shelf, proposal, drawnFrom);
              if (queued) {
                remember("sessions", session);
              }
              return queued;
            });
  }

  /** An agent that was asked for a task has often added it already, in its own words. */
  public void proposeTask(Shelf shelf, String text, ItemId drawnFrom) {
    Claim claim = new Claim(text);
    if (new Tasks(view)
        .in(shelf).stream()
            .noneMatch(
                task -> claim.likeness(new Claim(task.entry().wording().title())) >= SAME_TASK)) {
      view.store()
          .exclusively(
              () ->
                  queue(
                      shelf,
                      ReviewFile.Proposal.ofTask(masked(text), Author.HOOK.label()),
                      drawnFrom));
    }
  }

  /** Removes, or only counts, those that were drawn from these items or whose text is unwanted. */
  public int erase(Set<ItemId> items, Predicate<String> unwanted, boolean dryRun) {
    Set<String> ids = items.stream().map(ItemId::toString).collect(Collectors.toSet());
    Function<Markdown, List<ReviewFile.Queued>> doomed =
        file ->
            ReviewFile.read(file).stream()
                .filter(
                    item ->
                        unwanted.test(item.text())
                            || item.drawnFrom().filter(ids::contains).isPresent())
                .toList();
    int count = 0;
    for (String project : projects()) {
      String name = fileOf(new Shelf(view.store(), project));
      int found = doomed.apply(view.local().read(name)).size();
      count += found;
      if (found > 0 && !dryRun) {
        view.local()
            .edit(
                name,
                file -> {
                  Markdown rest = file;
                  for (ReviewFile.Queued item : doomed.apply(file).reversed()) {
                    rest = rest.splice(item.start(), item.end(), List.of());
                  }
                  return rest;
                });
      }
    }
    return count;
  }

  /** Drops the record of how many these sessions have proposed. */
  public void dropCounts(Set<String> sessions) {
    if (!sessions.isEmpty() && view.store().has(view.local().path(STATE))) {
      view.local().update(STATE, state -> state.withObjectProperty("sessions").remove(sessions));
    }
  }

  /** The projects that have any, whether or not they have a folder yet. */
  List<String> projects() {
    return view.store().names(view.local().path(FOLDER), false).stream()
        .filter(Shelf::isMarkdown)
        .map(file -> file.substring(0, file.length() - ".md".length()))
        .filter(Shelf::isName)
        .toList();
  }

  List<Placed<ReviewFile.Queued>> in(Shelf shelf) {
    Markdown file = view.local().read(fileOf(shelf));
    return ReviewFile.read(file).stream()
        .map(item -> new Placed<>(shelf, fileOf(shelf), file, item, ""))
        .toList();
  }

  void edit(
      Placed<ReviewFile.Queued> item, BiFunction<Markdown, ReviewFile.Queued, Markdown> change) {
    view.local().edit(item.file(), file -> change.apply(file, item.again(file, ReviewFile::read)));
  }

  /** What was turned down is remembered by a hash, so that it is not proposed again. */
  void dismiss(String key) {
    remember("dismissed", key);
  }

  boolean isDismissed(String key) {
    return view.local().data(STATE).path("dismissed").has(key);
  }

  private boolean queue(Shelf shelf, ReviewFile.Proposal proposal, @Nullable ItemId drawnFrom) {
    view.permit(shelf, Roles.Role.CONTRIBUTOR, "propose");
    String wording = Claim.wordingOf(proposal.text());
    if (wording.isEmpty()
        || isDismissed(Keys.of(wording))
        || in(shelf).stream()
            .anyMatch(one -> Claim.wordingOf(one.entry().text()).equals(wording))) {
      return false;
    }
    view.local()
        .edit(
            fileOf(shelf),
            file -> ReviewFile.add(file, shelf.name(), proposal, view.today(), drawnFrom));
    return true;
  }

  private String masked(String text) {
    return Texts.cut(view.memory().home().masker().mask(text.strip()), Pen.LONGEST_LINE);
  }

  private void remember(String list, String key) {
    view.local()
        .update(
            STATE,
            state -> {
              ObjectNode counts = state.withObjectProperty(list);
              counts.put(key, counts.path(key).asInt(0) + 1);
              counts.remove(
                  counts.propertyNames().stream()
                      .limit(Math.max(0, counts.size() - REMEMBERED))
                      .toList());
            });
  }

  private static String fileOf(Shelf shelf) {
    return FOLDER + "/" + shelf.name() + ".md";
  }
}
