package dev.recollect.frontend.web.view;

import static j2html.TagCreator.article;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Step;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.VerbatimText;
import j2html.tags.DomContent;
import j2html.tags.specialized.DetailsTag;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A turn as part of a conversation: what was asked, what was done, and what came of it. */
final class TurnHtml {
  /** In a conversation, longer words are cut, and more steps are fetched when they are unfolded. */
  private static final int BRIEF_TEXT = RemarkHtml.BRIEF_TEXT;

  private static final int BRIEF_STEPS = 4;

  private TurnHtml() {}

  static DomContent brief(Hit hit, ZoneId zone) {
    return turn(hit, zone, false);
  }

  static DomContent whole(Hit hit, ZoneId zone) {
    return turn(hit, zone, true);
  }

  private static DomContent turn(Hit hit, ZoneId zone, boolean isWhole) {
    if (!(hit.details() instanceof Hit.OfTurn turn
        && hit.content() instanceof Hit.TurnContent content)) {
      throw new IllegalArgumentException("not a whole turn: " + hit.id());
    }
    PageAddress alone = PageLinks.ITEM.with("id", hit.id());
    String question = requireNonNullElse(content.prompt(), requireNonNullElse(content.brief(), ""));
    DomContent link =
        Components.entry(PageLinks.turn(hit.id()), Components.minute(hit.time(), zone));
    return article(
            attrs(".turn"),
            iff(
                !question.isBlank(),
                div(
                    attrs(".asked"),
                    Components.meta(strong(content.prompt() == null ? "Brief" : "You"), link),
                    question.length() <= BRIEF_TEXT || isWhole
                        ? VerbatimText.of(question)
                        : each(
                            VerbatimText.of(Texts.cut(question, BRIEF_TEXT)),
                            RemarkHtml.readAll(alone, question.length())))),
            div(
                attrs(".answered"),
                Components.meta(
                    Components.agent(turn.agent().label()),
                    iff(question.isBlank(), link),
                    turn.branch() == null ? text("") : span(attrs(".path"), turn.branch()),
                    iff(
                        content.compacted(),
                        Components.badge("context compacted", Components.Tone.PLAIN)),
                    HitHtml.outcome(turn)),
                iff(
                    !content.steps().isEmpty(),
                    steps(
                        hit,
                        content,
                        isWhole || content.steps().size() <= BRIEF_STEPS ? null : alone)),
                isWhole
                    ? RemarkHtml.whole(content.remarks())
                    : RemarkHtml.brief(content.remarks(), alone),
                each(
                    turn.fixes(),
                    fix ->
                        p(
                            attrs(".fix"),
                            Components.badge("fixed", Components.Tone.GOOD),
                            code(fix.error()),
                            text(" by " + fix.summary()))),
                HitHtml.commits(turn),
                Components.actions(
                    Components.opener(
                        PageLinks.NEW_FINDING.with("turn", hit.id()), "Save as finding"),
                    Components.opener(
                        ItemView.AS_ISSUE.with("id", hit.id()), "Save as solved issue"),
                    Components.opener(PageLinks.FORGET.with("id", hit.id()), "Forget…"))))
        .withId(hit.id().toString());
  }

  private static DomContent steps(
      Hit hit, Hit.TurnContent content, @Nullable PageAddress fetchFrom) {
    DetailsTag fold =
        details(
            attrs(".fold"),
            summary(
                span(
                    Stream.of(
                            counted(content.commands().size(), "command"),
                            counted(content.files().size(), "edited file"),
                            counted(
                                content.steps().stream()
                                    .filter(Step.Failure.class::isInstance)
                                    .count(),
                                "tool call"))
                        .flatMap(Optional::stream)
                        .collect(Collectors.joining(", "))),
                iff(
                    !content.errors().isEmpty(),
                    Components.badge(
                        Texts.count(content.errors().size(), "error"), Components.Tone.BAD))));
    return fetchFrom == null
        ? fold.with(ol(attrs(".steps"), each(content.steps(), step -> li(step(hit.repo(), step)))))
        : fold.withData("load", fetchFrom.toString())
            .with(ol(attrs(".steps"), li(Components.to(fetchFrom, "Show the steps"))));
  }

  private static Optional<String> counted(long count, String noun) {
    return count == 0 ? Optional.empty() : Optional.of(Texts.count(count, noun));
  }

  private static DomContent step(String repo, Step step) {
    return switch (step) {
      case Step.Command run ->
          details(
              summary(
                  span(attrs(".sign"), "$"),
                  code(Texts.cut(Texts.oneLine(run.command()), 200)),
                  iff(
                      run.status() == Step.Status.FAILED,
                      Components.badge(
                          run.exitCode() == null ? "failed" : "exit " + run.exitCode(),
                          Components.Tone.BAD))),
              pre(code(run.command()).withClass("language-bash")),
              iff(!run.output().isBlank(), pre(attrs(".output"), run.output())));
      case Step.Failure failure ->
          details(
              summary(
                  span(attrs(".sign"), "!"),
                  code(failure.tool()),
                  Components.badge("failed", Components.Tone.BAD)),
              pre(attrs(".output"), failure.message()));
      case Step.Edit edit ->
          div(
              attrs(".edit"),
              span(attrs(".sign"), "±"),
              repo.isEmpty() || edit.path().startsWith("/")
                  ? code(edit.path())
                  : Components.to(PageLinks.file(repo, edit.path()), code(edit.path())),
              span(attrs(".added"), "+" + edit.added().size()),
              span(attrs(".removed"), "−" + edit.removed().size()));
    };
  }
}
