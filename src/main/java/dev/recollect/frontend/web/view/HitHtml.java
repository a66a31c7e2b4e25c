package dev.recollect.frontend.web.view;

import static j2html.TagCreator.article;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.provenance.Certainty;
import dev.recollect.feature.provenance.CommitLink;
import dev.recollect.feature.provenance.Staleness;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.QuoteSelection;
import dev.recollect.frontend.web.site.Components;
import j2html.tags.DomContent;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a hit looks, wherever it is listed. */
final class HitHtml {
  /**
   * Code is matched first and kept as it is, and stars are bold only around words, unlike a glob's.
   */
  private static final Pattern MARKED =
      Pattern.compile(
          "(?ms)```\\w*+\\n?(?<block>.*?)(?:```|\\z)|`(?<code>[^`\\n]++)`|^#{1,6} |(?<![\\w/*])\\*\\*(?<bold>[^\\s/*][^*\\n]*+)\\*\\*(?![\\w/*])");

  private HitHtml() {}

  static DomContent row(Hit hit, List<String> terms, ZoneId zone) {
    return article(
        attrs(".hit"),
        icon(hit),
        div(
            h2(Components.entry(PageLinks.to(hit), Components.marked(titleOf(hit), terms))),
            Components.meta(
                iff(!hit.repo().isEmpty(), span(attrs(".repo"), hit.repo())),
                facts(hit),
                hit.details() instanceof Hit.OfNote
                    ? span(Components.day(LocalDate.ofInstant(hit.time(), ZoneOffset.UTC)))
                    : Components.when(hit.time(), zone)),
            excerpt(hit, terms),
            iff(!hit.explain().isEmpty(), score(hit))));
  }

  static DomContent outcome(Hit.OfTurn turn) {
    Staleness outdated = turn.outdated();
    return each(
        provenance(turn),
        outdated == null
            ? text("")
            : each(
                Components.badge("out of date", Components.Tone.WARN), span(outdated.describe())));
  }

  private static DomContent provenance(Hit.OfTurn turn) {
    return switch (turn.outcome()) {
      case SHIPPED -> Components.badge("shipped", Components.Tone.GOOD);
      case REVERTED -> Components.badge("reverted", Components.Tone.BAD);
      case UNMERGED -> Components.badge("unmerged", Components.Tone.WARN);
      case UNCOMMITTED -> Components.badge("uncommitted", Components.Tone.WARN);
      case UNKNOWN -> text("");
    };
  }

  static DomContent commits(Hit.OfTurn turn) {
    return each(
        each(turn.commitLinks(), link -> commit(link, "")),
        turn.revertedBy() == null ? text("") : commit(turn.revertedBy(), "Reverted by"));
  }

  static DomContent status(Note.Status status) {
    return Components.badge(
        status.label().replace('_', ' '),
        switch (status) {
          case ACTIVE, DONE -> Components.Tone.GOOD;
          case STALE, INVALID_CITATION -> Components.Tone.WARN;
          case CONTRADICTED -> Components.Tone.BAD;
          case SUPERSEDED, RETRACTED -> Components.Tone.PLAIN;
        });
  }

  static DomContent certainty(Certainty certainty) {
    return iff(
        certainty == Certainty.LIKELY,
        Components.badge("likely", Components.Tone.PLAIN).withTitle("Inferred, not proven"));
  }

  private static DomContent commit(CommitLink link, String lead) {
    return div(
        attrs(".commit"),
        Components.icon("commit"),
        iff(!lead.isEmpty(), span(lead)),
        Components.to(
                PageLinks.commit(link.sha()),
                code(link.sha().substring(0, 7)),
                text(" " + link.subject()))
            .withTitle("Linked by its " + link.basis().label()),
        certainty(link.certainty()));
  }

  static DomContent icon(Hit hit) {
    return Components.icon(
        switch (hit.sourceType()) {
          case AGENT_TURN -> "talk";
          case CODE -> "code";
          case COMMIT -> "commit";
          case NOTE -> "note";
          case ISSUE -> "solved";
        });
  }

  private static String titleOf(Hit hit) {
    return isOneLiner(hit)
        ? plain(Tags.without(hit.text()))
        : hit.title().isBlank() ? hit.citation() : hit.title();
  }

  /** A short finding or task is its own title. */
  private static boolean isOneLiner(Hit hit) {
    return hit.details() instanceof Hit.OfNote
        && hit.text().matches(".{1,200}")
        && hit.text().startsWith(hit.title().replaceFirst("…$", ""));
  }

  private static DomContent facts(Hit hit) {
    return switch (hit.details()) {
      case Hit.OfTurn turn -> each(Components.agent(turn.agent().label()), outcome(turn));
      case Hit.OfCode place -> span(attrs(".path"), place.path() + ":" + place.startLine());
      case Hit.OfCommit commit -> span(attrs(".path"), commit.sha().substring(0, 7));
      case Hit.OfIssue issue ->
          each(span(issue.siId()), Components.badge(issue.tier().label(), Components.Tone.PLAIN));
      case Hit.OfNote note ->
          each(
              Components.badge(note.kind().label(), Components.Tone.ACCENT),
              iff(note.status() != Note.Status.ACTIVE, status(note.status())),
              iff(
                  note.tag() != null,
                  Components.badge(String.valueOf(note.tag()), Components.Tone.PLAIN)));
    };
  }

  private static DomContent excerpt(Hit hit, List<String> terms) {
    return switch (hit.details()) {
      case Hit.OfTurn turn ->
          each(
              each(
                  QuoteSelection.alone(turn.question(), turn.quotes()),
                  block ->
                      switch (block.kind()) {
                        case ASKED ->
                            iff(
                                !block.text().equals(hit.title()),
                                p(attrs(".asked"), Components.marked(block.text(), terms)));
                        case ANSWERED, REPORTED ->
                            p(attrs(".lines"), Components.marked(plain(block.text()), terms));
                        case DONE -> pre(Components.marked(block.text(), terms));
                      }),
              commits(turn));
      case Hit.OfCode _ ->
          pre(Components.marked(hit.text().replaceFirst("^…", "").stripIndent(), terms));
      case Hit.OfIssue _ -> p(attrs(".lines"), Components.marked(plain(hit.text()), terms));
      case Hit.OfNote _ when isOneLiner(hit) -> text("");
      case Hit.OfCommit _, Hit.OfNote _ -> {
        String rest =
            hit.text().startsWith(hit.title())
                ? hit.text().substring(hit.title().length())
                : hit.text();
        yield iff(!rest.isBlank(), p(Components.marked(plain(Texts.cut(rest, 480)), terms)));
      }
    };
  }

  /**
   * An excerpt starts and ends anywhere, so it cannot be rendered; its loudest marks are dropped.
   */
  static String plain(String markdown) {
    return MARKED
        .matcher(markdown)
        .replaceAll(
            mark ->
                Matcher.quoteReplacement(
                    mark.group("bold") != null
                        ? mark.group("bold").replace("`", "")
                        : requireNonNullElse(
                            mark.group("block"), requireNonNullElse(mark.group("code"), ""))));
  }

  private static DomContent score(Hit hit) {
    return details(
        attrs(".score"),
        summary(String.format(Locale.ROOT, "Score %.2f", hit.score())),
        ul(each(hit.explain(), factor -> li(factor.describe()))));
  }
}
