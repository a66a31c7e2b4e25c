package dev.recollect.feature.knowledge.review;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.ReviewFile;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.knowledge.task.Tasks;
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
public record Candidates(StoreAccess access) {
  private static final String FOLDER = "candidates";
  private static final String STATE = FOLDER + "/state.json";
  private static final int REMEMBERED = 2_000;
  private static final double SAME_TASK = 0.6;

  /**
   * False if it is known, was rejected before, or is more than {@code findingSensitivity} allows in
   * one session.
   */
  public boolean proposeFinding(
      ProjectFolder projectFolder,
      String text,
      double confidence,
      String session,
      @Nullable ItemId drawnFrom) {
    ReviewFile.Proposal proposal =
        new ReviewFile.Proposal(
            ReviewFile.Section.REVIEW,
            Tags.apply(masked(text), null),
            confidence,
            Author.HOOK.label(),
            null,
            null,
            null);
    String wording = FindingClaim.wordingOf(proposal.text());
    return access
        .store()
        .exclusively(
            () -> {
              boolean queued =
                  access.local().data(STATE).path("sessions").path(session).asInt(0)
                          < access.policy(projectFolder).capturesPerSession()
                      && new Findings(access)
                          .in(projectFolder).stream()
                              .noneMatch(
                                  one -> one.entry().bullet().claim().wording().equals(wording))
                      && queue(projectFolder, proposal, drawnFrom);
              if (queued) {
                remember("sessions", session);
              }
              return queued;
            });
  }

  /** An agent that was asked for a task has often added it already, in its own words. */
  public void proposeTask(ProjectFolder projectFolder, String text, ItemId drawnFrom) {
    FindingClaim claim = new FindingClaim(text);
    if (new Tasks(access)
        .in(projectFolder).stream()
            .noneMatch(
                task ->
                    claim.likeness(new FindingClaim(task.entry().wording().title()))
                        >= SAME_TASK)) {
      access
          .store()
          .exclusively(
              () ->
                  queue(
                      projectFolder,
                      ReviewFile.Proposal.ofTask(masked(text), Author.HOOK.label()),
                      drawnFrom));
    }
  }

  /** Removes, or only counts, those that were drawn from these items or whose text is unwanted. */
  public int erase(Set<ItemId> items, Predicate<String> unwanted, boolean dryRun) {
    Set<String> ids = items.stream().map(ItemId::toString).collect(Collectors.toSet());
    Function<MarkdownLines, List<ReviewFile.Queued>> doomed =
        file ->
            ReviewFile.read(file).stream()
                .filter(
                    item ->
                        unwanted.test(item.text())
                            || item.drawnFrom().filter(ids::contains).isPresent())
                .toList();
    int count = 0;
    for (String project : projects()) {
      String name = fileOf(new ProjectFolder(access.store(), project));
      int found = doomed.apply(access.local().read(name)).size();
      count += found;
      if (found > 0 && !dryRun) {
        access
            .local()
            .edit(
                name,
                file -> {
                  MarkdownLines rest = file;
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
    if (!sessions.isEmpty() && access.store().has(access.local().path(STATE))) {
      access.local().update(STATE, state -> state.withObjectProperty("sessions").remove(sessions));
    }
  }

  /** The projects that have any, whether or not they have a folder yet. */
  List<String> projects() {
    return access.store().names(access.local().path(FOLDER), false).stream()
        .filter(ProjectFolder::isMarkdown)
        .map(file -> file.substring(0, file.length() - ".md".length()))
        .filter(ProjectFolder::isName)
        .toList();
  }

  List<LocatedEntry<ReviewFile.Queued>> in(ProjectFolder projectFolder) {
    MarkdownLines file = access.local().read(fileOf(projectFolder));
    return ReviewFile.read(file).stream()
        .map(item -> new LocatedEntry<>(projectFolder, fileOf(projectFolder), file, item, ""))
        .toList();
  }

  void edit(
      LocatedEntry<ReviewFile.Queued> item,
      BiFunction<MarkdownLines, ReviewFile.Queued, MarkdownLines> change) {
    access
        .local()
        .edit(item.file(), file -> change.apply(file, item.again(file, ReviewFile::read)));
  }

  /** What was turned down is remembered by a hash, so that it is not proposed again. */
  void dismiss(String key) {
    remember("dismissed", key);
  }

  boolean isDismissed(String key) {
    return access.local().data(STATE).path("dismissed").has(key);
  }

  private boolean queue(
      ProjectFolder projectFolder, ReviewFile.Proposal proposal, @Nullable ItemId drawnFrom) {
    access.permit(projectFolder, Roles.Role.CONTRIBUTOR, "propose");
    String wording = FindingClaim.wordingOf(proposal.text());
    if (wording.isEmpty()
        || isDismissed(EntryKeys.of(wording))
        || in(projectFolder).stream()
            .anyMatch(one -> FindingClaim.wordingOf(one.entry().text()).equals(wording))) {
      return false;
    }
    access
        .local()
        .edit(
            fileOf(projectFolder),
            file ->
                ReviewFile.add(file, projectFolder.name(), proposal, access.today(), drawnFrom));
    return true;
  }

  private String masked(String text) {
    return Texts.cut(access.storage().home().masker().mask(text.strip()), StoreWriter.LONGEST_LINE);
  }

  private void remember(String list, String key) {
    access
        .local()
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

  private static String fileOf(ProjectFolder projectFolder) {
    return FOLDER + "/" + projectFolder.name() + ".md";
  }
}
