package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.ProjectOperations;
import dev.recollect.feature.knowledge.finding.Contradictions;
import dev.recollect.feature.knowledge.finding.FindingOperations;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewOperations;
import dev.recollect.feature.knowledge.review.ReviewQueue;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.frontend.web.site.VerbatimText;
import j2html.tags.DomContent;
import j2html.tags.specialized.ButtonTag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What waits for a person: findings that disagree, and the queue. */
public final class ReviewView {
  private static final int ITEMS_PER_PAGE = 30;
  private static final int PAIRS_SHOWN = 10;
  private static final int SOURCES_SHOWN = 5;
  private static final String BULK_FORM = "bulk";
  private static final PageAddress DECIDE = PageAddress.of("/review/decide");
  private static final PageAddress EDIT = PageAddress.of("/review/edit");
  private static final PageAddress RESOLVE = PageAddress.of("/review/resolve");

  private record Pair(FindingRow older, FindingRow newer) {}

  public void mount(Site site) {
    site.view(PageLinks.REVIEW, this::show);
    site.change(DECIDE.path(), this::decide);
    site.change(RESOLVE.path(), this::resolve);
    site.view(
        EDIT.path(),
        request -> {
          ReviewItem item =
              EntryHtml.find(
                  request,
                  request.run(new ReviewOperations.ListAll(EntryHtml.project(request))),
                  ReviewItem::stableId);
          return item.kind() == ReviewItem.Kind.FIX
              ? Forms.editor(
                  PageLinks.REVIEW,
                  "Save as a solved issue",
                  request.address(),
                  "Save",
                  EntryHtml.quoted(
                      new EntryHtml.Entry(item.stableId(), item.text(), item.version())),
                  Forms.field("Root cause", Forms.area("text", "", 3).isRequired().isAutofocus()))
              : Forms.editor(
                  PageLinks.REVIEW,
                  "Reword the item",
                  request.address(),
                  "Save",
                  Forms.version(item.version()),
                  EntryHtml.textField(item.text()));
        });
    site.change(
        EDIT.path(),
        request ->
            ChangeResult.saying(
                request
                    .run(
                        new ReviewOperations.Decide(
                            EntryHtml.seen(request),
                            ReviewQueue.Decision.EDIT,
                            request.fields().text("text")))
                    .message()));
  }

  private Page show(PageRequest request) {

    String project = request.fields().orNull("project");
    List<ReviewItem> items = request.run(new ReviewOperations.ListAll(project));
    List<Pair> pairs =
        request.run(new FindingOperations.Conflicts(project)).stream()
            .flatMap(
                conflict ->
                    conflict.conflictsWith().stream()
                        .map(other -> pairOf(conflict.finding(), other)))
            .distinct()
            .toList();
    return Page.of(
        PageLinks.REVIEW,
        "Review",
        Components.heading("Review", text("What needs a person's decision")),
        Forms.live(PageLinks.REVIEW, div(attrs(".filter-row"), projectFilter(request))),
        div(
                iff(
                    !pairs.isEmpty(),
                    h2(
                        attrs(".caption"),
                        Texts.count(pairs.size(), "contradiction")
                            + (pairs.size() > PAIRS_SHOWN ? ", the first " + PAIRS_SHOWN : ""))),
                each(pairs.stream().limit(PAIRS_SHOWN).map(ReviewView::sideBySide)),
                iff(
                    !items.isEmpty(),
                    each(
                        h2(attrs(".caption"), Texts.count(items.size(), "item") + " in the queue"),
                        Forms.posting(
                                DECIDE,
                                label(
                                    attrs(".tick"),
                                    input().withType("checkbox").attr("data-tick-all"),
                                    span("Select all on this page")),
                                Components.actions(
                                    decision(ReviewQueue.Decision.REJECT, "Reject selected"),
                                    decision(ReviewQueue.Decision.APPROVE, "Approve selected")
                                        .withClass("primary")))
                            .withId(BULK_FORM)
                            .withClass("toolbar bulk"))),
                Components.list(
                    request.address(),
                    Paged.of(
                        items,
                        Math.min(
                            request.fields().page(),
                            Math.max(1, Math.ceilDiv(items.size(), ITEMS_PER_PAGE))),
                        ITEMS_PER_PAGE),
                    ReviewView::row,
                    Components.empty(
                        "The queue is empty",
                        "Findings that the hooks propose, that have aged, or whose code has changed will wait here.")))
            .withId("results"));
  }

  static DomContent projectFilter(PageRequest request) {
    return Forms.filter(
        "project",
        request.fields().text("project"),
        "All projects",
        request.run(new ProjectOperations.Names()).stream().map(Forms.Choice::of).toList());
  }

  /** One item's refusal does not stop the others. */
  private ChangeResult decide(PageRequest request) {
    ReviewQueue.Decision decision =
        Choices.parse("decision", request.fields().text("decision"), ReviewQueue.Decision.class);
    List<EntryRef> items = request.fields().all("item").stream().map(ReviewView::refOf).toList();

    if (items.isEmpty()) {
      throw new UsageException("nothing is selected; tick the items first");
    }
    if (items.size() == 1) {
      return ChangeResult.saying(
          Texts.cut(
              request.run(new ReviewOperations.Decide(items.getFirst(), decision, null)).message(),
              200));
    }
    List<String> refusals = new ArrayList<>();
    for (EntryRef item : items) {
      try {
        request.run(new ReviewOperations.Decide(item, decision, null));
      } catch (RecollectException e) {
        refusals.add(String.valueOf(e.getMessage()));
      }
    }
    return ChangeResult.saying(
        (decision == ReviewQueue.Decision.REJECT ? "Rejected " : "Approved ")
            + Texts.count(items.size() - refusals.size(), "item")
            + (refusals.isEmpty()
                ? ""
                : ", and left %d: %s".formatted(refusals.size(), refusals.getFirst())));
  }

  private ChangeResult resolve(PageRequest request) {
    Contradictions.Resolved resolved =
        request.run(
            new FindingOperations.Resolve(
                refOf(request.fields().required("a")),
                refOf(request.fields().required("b")),
                Choices.parse(
                    "resolution", request.fields().text("keep"), Contradictions.Resolution.class)));
    return ChangeResult.saying(
        Stream.of(resolved.a(), resolved.b())
            .sorted(Comparator.comparing(finding -> finding.status().isHistory()))
            .map(
                finding ->
                    "%s: %s"
                        .formatted(
                            finding.status().isHistory()
                                ? "Now " + finding.status().label()
                                : "Kept",
                            Texts.cut(Texts.oneLine(Tags.without(finding.text())), 120)))
            .collect(Collectors.joining("\n")));
  }

  private static DomContent row(ReviewItem item) {
    String ref = packed(item.project(), item.stableId(), item.version());
    BiFunction<ReviewQueue.Decision, String, DomContent> press =
        (decision, words) ->
            Forms.press(DECIDE.with("item", ref).with("decision", Choices.label(decision)), words);
    boolean isQuestioned = item.finding() != null;
    return div(
        attrs(".picked"),
        input()
            .withType("checkbox")
            .withName("item")
            .withValue(ref)
            .attr("form", BULK_FORM)
            .attr("aria-label", "Select: " + Texts.cut(item.text(), 80))
            .attr("data-entry"),
        div(
            EntryHtml.row(
                VerbatimText.of(Tags.without(item.text())),
                each(
                    span(attrs(".repo"), item.project()),
                    FindingViews.tagBadge(item.text()),
                    Components.badge(
                        item.kind() == ReviewItem.Kind.QUEUED
                            ? item.section().title().toLowerCase(Locale.ROOT)
                            : item.kind().label(),
                        item.risky() ? Components.Tone.WARN : Components.Tone.PLAIN),
                    span(item.date()),
                    item.confidence() == null
                        ? text("")
                        : span(Math.round(100 * item.confidence()) + "% sure"),
                    span(requireNonNullElse(item.reason(), "")),
                    each(
                        IntStream.range(0, Math.min(item.sources().size(), SOURCES_SHOWN))
                            .mapToObj(
                                at ->
                                    Components.to(
                                        PageLinks.turn(item.sources().get(at)),
                                        "Source " + (at + 1))))),
                press.apply(ReviewQueue.Decision.APPROVE, isQuestioned ? "Still holds" : "Approve"),
                iff(
                    item.kind() == ReviewItem.Kind.FIX,
                    press.apply(ReviewQueue.Decision.PUBLISH, "Publish")),
                Components.opener(EntryHtml.naming(EDIT, item.project(), item.stableId()), "Edit"),
                press.apply(ReviewQueue.Decision.REJECT, isQuestioned ? "Retract" : "Reject"))));
  }

  private static DomContent sideBySide(Pair pair) {
    PageAddress address = RESOLVE.with("a", packed(pair.older())).with("b", packed(pair.newer()));
    BiFunction<Contradictions.Resolution, String, DomContent> press =
        (resolution, words) -> Forms.press(address.with("keep", Choices.label(resolution)), words);
    BiFunction<FindingRow, Contradictions.Resolution, DomContent> claim =
        (finding, resolution) ->
            div(
                attrs(".claim"),
                VerbatimText.of(Tags.without(finding.text())),
                div(
                    attrs(".row-foot"),
                    Components.meta(
                        FindingViews.tagBadge(finding.text()),
                        span(finding.date()),
                        span(requireNonNullElse(finding.actor(), ""))),
                    press.apply(resolution, "Keep this one")));
    return section(
        attrs(".panel.contradiction"),
        div(
            attrs(".toolbar"),
            span(attrs(".repo"), pair.older().project()),
            Components.actions(
                press.apply(Contradictions.Resolution.KEEP_BOTH, "Both hold"),
                press.apply(Contradictions.Resolution.RETRACT_BOTH, "Retract both"))),
        div(
            attrs(".side-by-side"),
            claim.apply(pair.older(), Contradictions.Resolution.KEEP_A),
            claim.apply(pair.newer(), Contradictions.Resolution.KEEP_B)));
  }

  private static ButtonTag decision(ReviewQueue.Decision decision, String words) {
    return button(words).withName("decision").withValue(Choices.label(decision));
  }

  private static Pair pairOf(FindingRow one, FindingRow other) {
    return Comparator.comparing(FindingRow::date)
                .thenComparing(FindingRow::stableId)
                .compare(one, other)
            <= 0
        ? new Pair(one, other)
        : new Pair(other, one);
  }

  private static String packed(FindingRow finding) {
    return packed(finding.project(), finding.stableId(), finding.version());
  }

  /** A checkbox has one value. None of the three parts can hold a slash. */
  private static String packed(String project, String key, String version) {
    return String.join("/", project, key, version);
  }

  private static EntryRef refOf(String packed) {
    String[] parts = packed.split("/", -1);
    if (parts.length != 3) {
      throw new UsageException("that names no item; reload the page");
    }
    return new EntryRef(parts[0], parts[1], parts[2]);
  }
}
