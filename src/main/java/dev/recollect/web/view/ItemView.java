package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.daemon.Services;
import dev.recollect.ingest.Forgetting;
import dev.recollect.model.IssueText;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import dev.recollect.model.Tier;
import dev.recollect.model.UsageException;
import dev.recollect.provenance.Fix;
import dev.recollect.recall.Browsing;
import dev.recollect.recall.Hit;
import dev.recollect.recall.Lookup;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Markdown;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Typed;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One item by itself, and what can be done with it. */
public record ItemView(Services services) {
  static final Address AS_ISSUE = Address.of("/item/as-issue");

  private static final int MOST_FILES = 200;
  private static final Set<Note.Kind> TYPED =
      EnumSet.of(Note.Kind.FINDING, Note.Kind.TASK, Note.Kind.TRUTH, Note.Kind.REVIEW);

  public void mount(Site site) {
    site.view(Links.ITEM.path(), this::show);
    site.view(AS_ISSUE.path(), this::draftIssue);
    site.view(Links.FORGET.path(), this::askToForget);
    site.change(Links.FORGET.path(), this::forget);
  }

  private Lookup.Shown find(Visit visit) {
    return services.get.run(visit.caller(), new Lookup.Get(visit.fields().required("id"), 0));
  }

  private Page show(Visit visit) {
    Lookup.Shown shown = find(visit);
    Hit hit = shown.item();
    DomContent facts =
        each(
            iff(!hit.repo().isEmpty(), span(attrs(".repo"), hit.repo())),
            hit.details() instanceof Hit.OfNote
                ? Ui.dayOf(hit.time())
                : Ui.minute(hit.time(), visit.zone()));
    return Page.of(
        Links.SEARCH,
        hit.title(),
        switch (hit.content()) {
          case Hit.TurnContent _ ->
              each(
                  Ui.heading(
                      hit.title(),
                      facts,
                      Ui.to(Links.to(hit), "Show in its conversation").withClass("button")),
                  TurnParts.whole(hit, visit.zone()));
          case Hit.CommitContent commit when hit.details() instanceof Hit.OfCommit(String sha) ->
              each(
                  Ui.heading(
                      commit.subject(),
                      each(
                          facts,
                          span(commit.author()),
                          span(attrs(".path"), sha.substring(0, 12)))),
                  iff(!commit.body().isBlank(), Typed.of(commit.body())),
                  h2(attrs(".caption"), "Conversations behind it"),
                  shown.conversations().isEmpty()
                      ? p(attrs(".muted"), "No conversation is known to have written this commit.")
                      : Ui.rows(
                          shown.conversations(),
                          linked ->
                              each(
                                  HitParts.row(linked.hit(), List.of(), visit.zone()),
                                  HitParts.certainty(linked.certainty()))),
                  h2(attrs(".caption"), Texts.count(commit.files().size(), "file")),
                  Ui.rows(
                      commit.files().stream().limit(MOST_FILES).toList(),
                      path -> Ui.entry(Links.file(hit.repo(), path), span(attrs(".path"), path))));
          case null, default ->
              each(
                  Ui.heading(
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
        ? Markdown.of(hit.text())
        : Typed.of(hit.text());
  }

  private static DomContent whereItLives(Hit hit) {
    if (!(hit.details() instanceof Hit.OfNote note)) {
      return Ui.to(Links.to(hit), "Open").withClass("button");
    }
    ProjectView.Tab tab =
        switch (note.kind()) {
          case FINDING -> ProjectView.Tab.FINDINGS;
          case TASK -> ProjectView.Tab.TASKS;
          case NOTE -> ProjectView.Tab.NOTES;
          case TRUTH -> ProjectView.Tab.TRUTHS;
          default -> ProjectView.Tab.FILES;
        };
    return Ui.to(
            Links.project(hit.repo().isEmpty() ? Note.GLOBAL : hit.repo(), tab),
            "Show in its project")
        .withClass("button");
  }

  private Page draftIssue(Visit visit) {
    Hit hit = find(visit).item();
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

  private Page askToForget(Visit visit) {
    Forgetting.Result preview =
        services.forget.run(visit.caller(), new Forgetting.Request(targetOf(visit), true));
    int count = preview.total();
    return Forms.confirmation(
        Links.CONVERSATIONS,
        visit.fields().isSet("session") ? "Forget this conversation?" : "Forget this turn?",
        visit.address(),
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

  private Done forget(Visit visit) {
    Forgetting.Target target = targetOf(visit);
    Optional<Hit> neighbour = Optional.empty();
    if (target instanceof Forgetting.Target.Id(ItemId id)) {
      Browsing.Transcript around =
          services.browsing.transcript.run(
              visit.caller(), new Browsing.Opening(id.toString(), null));
      neighbour = around.turns().items().stream().filter(turn -> !turn.id().equals(id)).findFirst();
    }
    int count = services.forget.run(visit.caller(), new Forgetting.Request(target, false)).total();
    return Done.saying("Forgot " + Texts.count(count, "turn"))
        .thenGo(
            neighbour
                .map(turn -> Links.CONVERSATION.with("turn", turn.id()))
                .orElse(Address.of(Links.CONVERSATIONS)));
  }

  private static Forgetting.Target targetOf(Visit visit) {
    return visit.fields().isSet("session")
        ? new Forgetting.Target.Session(visit.fields().text("session"))
        : new Forgetting.Target.Id(ItemId.parse(visit.fields().required("id")));
  }
}
