package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.provenance.Fix;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.MarkdownRenderer;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.frontend.web.site.VerbatimText;
import j2html.tags.DomContent;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One item by itself, and what can be done with it. */
public final class ItemView {
  static final PageAddress AS_ISSUE = PageAddress.of("/item/as-issue");

  private static final int MOST_FILES = 200;
  private static final Set<Note.Kind> TYPED =
      EnumSet.of(Note.Kind.FINDING, Note.Kind.TASK, Note.Kind.TRUTH, Note.Kind.REVIEW);

  public void mount(Site site) {
    site.view(PageLinks.ITEM.path(), this::show);
    site.view(AS_ISSUE.path(), this::draftIssue);
    site.view(PageLinks.FORGET.path(), this::askToForget);
    site.change(PageLinks.FORGET.path(), this::forget);
  }

  private Lookup.Shown find(PageRequest request) {
    return request.run(new Lookup.Get(request.fields().required("id"), 0));
  }

  private Page show(PageRequest request) {
    Lookup.Shown shown = find(request);
    Hit hit = shown.item();
    DomContent facts =
        each(
            iff(!hit.repo().isEmpty(), span(attrs(".repo"), hit.repo())),
            hit.details() instanceof Hit.OfNote
                ? Components.dayOf(hit.time())
                : Components.minute(hit.time(), request.zone()));
    return Page.of(
        PageLinks.SEARCH,
        hit.title(),
        switch (hit.content()) {
          case Hit.TurnContent _ ->
              each(
                  Components.heading(
                      hit.title(),
                      facts,
                      Components.to(PageLinks.to(hit), "Show in its conversation")
                          .withClass("button")),
                  TurnHtml.whole(hit, request.zone()));
          case Hit.CommitContent commit when hit.details() instanceof Hit.OfCommit(String sha) ->
              each(
                  Components.heading(
                      commit.subject(),
                      each(
                          facts,
                          span(commit.author()),
                          span(attrs(".path"), sha.substring(0, 12)))),
                  iff(!commit.body().isBlank(), VerbatimText.of(commit.body())),
                  h2(attrs(".caption"), "Conversations behind it"),
                  shown.conversations().isEmpty()
                      ? p(attrs(".muted"), "No conversation is known to have written this commit.")
                      : Components.rows(
                          shown.conversations(),
                          linked ->
                              each(
                                  HitHtml.row(linked.hit(), List.of(), request.zone()),
                                  HitHtml.certainty(linked.certainty()))),
                  h2(attrs(".caption"), Texts.count(commit.files().size(), "file")),
                  Components.rows(
                      commit.files().stream().limit(MOST_FILES).toList(),
                      path ->
                          Components.entry(
                              PageLinks.file(hit.repo(), path), span(attrs(".path"), path))));
          case null, default ->
              each(
                  Components.heading(
                      hit.title(),
                      each(facts, span(attrs(".path"), hit.citation())),
                      whereItLives(hit)),
                  textOf(hit));
        });
  }

  private static DomContent textOf(Hit hit) {
    if (hit.details() instanceof Hit.OfCode) {
      return pre(code(hit.text()));
    }
    return hit.details() instanceof Hit.OfNote note && !TYPED.contains(note.kind())
        ? MarkdownRenderer.of(hit.text())
        : VerbatimText.of(hit.text());
  }

  private static DomContent whereItLives(Hit hit) {
    if (!(hit.details() instanceof Hit.OfNote note)) {
      return Components.to(PageLinks.to(hit), "Open").withClass("button");
    }
    ProjectView.Tab tab =
        switch (note.kind()) {
          case FINDING -> ProjectView.Tab.FINDINGS;
          case TASK -> ProjectView.Tab.TASKS;
          case NOTE -> ProjectView.Tab.NOTES;
          case TRUTH -> ProjectView.Tab.TRUTHS;
          default -> ProjectView.Tab.FILES;
        };
    return Components.to(
            PageLinks.project(hit.repo().isEmpty() ? Note.GLOBAL : hit.repo(), tab),
            "Show in its project")
        .withClass("button");
  }

  private Page draftIssue(PageRequest request) {
    Hit hit = find(request).item();
    if (!(hit.details() instanceof Hit.OfTurn turn
        && hit.content() instanceof Hit.TurnContent content)) {
      throw new UsageException("only a turn of a conversation can be saved as a solved issue");
    }
    String error =
        turn.fixes().stream()
            .map(Fix::error)
            .findFirst()
            .or(() -> content.errors().stream().findFirst())
            .map(line -> "\n\n```\n" + line.strip() + "\n```")
            .orElse("");
    return IssueViews.draft(
        new IssueText(
            hit.title(),
            requireNonNullElse(content.prompt(), "") + error,
            "",
            content.answer(),
            hit.repo(),
            List.of(),
            ""),
        Tier.PERSONAL);
  }

  private Page askToForget(PageRequest request) {
    Forget.Result preview = request.run(new ForgetOperation(targetOf(request), true));
    int count = preview.total();
    return Forms.confirmation(
        PageLinks.CONVERSATIONS,
        request.fields().isSet("session") ? "Forget this conversation?" : "Forget this turn?",
        request.address(),
        "Forget",
        p(
            "This erases %s from Recollect for good, and indexing will not bring %s back."
                .formatted(Texts.count(count, "turn"), count == 1 ? "it" : "them")),
        iff(
            preview.titles() > 0,
            p("The conversation's title goes too, since it holds words that only this turn has.")),
        p(
            attrs(".muted"),
            "The agent's own log, git history, exports and backups are not erased."));
  }

  private ChangeResult forget(PageRequest request) {
    Forget.Target target = targetOf(request);
    Optional<Hit> neighbour = Optional.empty();
    if (target instanceof Forget.Target.Id(ItemId id)) {
      HistoryBrowser.Transcript around =
          request.run(new HistoryBrowser.Opening(id.toString(), null));
      neighbour = around.turns().items().stream().filter(turn -> !turn.id().equals(id)).findFirst();
    }
    int count = request.run(new ForgetOperation(target, false)).total();
    return ChangeResult.saying("Forgot " + Texts.count(count, "turn"))
        .thenGo(
            neighbour
                .map(turn -> PageLinks.CONVERSATION.with("turn", turn.id()))
                .orElse(PageAddress.of(PageLinks.CONVERSATIONS)));
  }

  private static Forget.Target targetOf(PageRequest request) {
    return request.fields().isSet("session")
        ? new Forget.Target.Session(request.fields().text("session"))
        : new Forget.Target.Id(ItemId.parse(request.fields().required("id")));
  }
}
