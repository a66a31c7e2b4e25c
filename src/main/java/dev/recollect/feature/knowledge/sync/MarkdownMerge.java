package dev.recollect.feature.knowledge.sync;

import static java.util.Objects.requireNonNull;

import dev.recollect.feature.knowledge.format.AnnotatedLine;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.Escapes;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Merges two edits of a Markdown file. Additions never conflict. In a true conflict ours stays, and
 * theirs is reported.
 */
final class MarkdownMerge {
  private final FileKind kind;
  private final MarkdownStructure base;
  private final MarkdownStructure ours;
  private final MarkdownStructure theirs;
  private final Map<String, MarkdownStructure.Placed> entries = new HashMap<>();
  private final List<MergeResult.Dispute> disputes = new ArrayList<>();
  private boolean proseClashed;

  private MarkdownMerge(
      FileKind kind, MarkdownLines base, MarkdownLines ours, MarkdownLines theirs) {
    this.kind = kind;
    this.base = new MarkdownStructure(kind, base);
    this.ours = new MarkdownStructure(kind, ours);
    this.theirs = new MarkdownStructure(kind, theirs);
  }

  static MergeResult of(
      FileKind kind, MarkdownLines base, MarkdownLines ours, MarkdownLines theirs) {
    MarkdownMerge merge = new MarkdownMerge(kind, base, ours, theirs);
    List<String> lines = merge.lines();
    return new MergeResult(ours.splice(0, ours.size(), lines), merge.disputes, merge.proseClashed);
  }

  private List<String> lines() {
    Stream.concat(ours.entries.keySet().stream(), theirs.entries.keySet().stream())
        .distinct()
        .forEach(this::mergeEntry);
    if (kind == FileKind.TRUTHS) {
      base.entries.keySet().forEach(this::compareRewordings);
    }
    List<String> lines = new ArrayList<>();
    for (MarkdownStructure.Heading heading : headings()) {
      List<MarkdownStructure.Token> tokens =
          ThreeWayMerge.merge(
              tokens(base, heading), tokens(ours, heading), tokens(theirs, heading), this::settle);
      boolean removed =
          base.sections.containsKey(heading)
              && !(ours.sections.containsKey(heading) && theirs.sections.containsKey(heading));
      if (removed && tokens.stream().allMatch(token -> token.value().isBlank())) {
        continue;
      }
      if (!heading.line().isEmpty()) {
        boolean joinsStrangers =
            !ours.sections.containsKey(heading) || !theirs.sections.containsKey(heading);
        if (joinsStrangers && !lines.isEmpty() && !lines.getLast().isBlank()) {
          lines.add("");
        }
        lines.add(heading.line());
      }
      Set<MarkdownStructure.Token> written = new HashSet<>();
      for (MarkdownStructure.Token token : tokens) {
        if (!token.isEntry()) {
          lines.add(token.value());
        } else if (written.add(token)) {
          List<String> entry = requireNonNull(entries.get(token.value())).lines();
          if (kind == FileKind.NOTES && !lines.isEmpty() && !lines.getLast().isBlank()) {
            lines.add("");
          }
          lines.addAll(entry);
        }
      }
    }
    return lines;
  }

  private void mergeEntry(String key) {
    MarkdownStructure.Placed before = base.entries.get(key);
    MarkdownStructure.Placed here = ours.entries.get(key);
    MarkdownStructure.Placed there = theirs.entries.get(key);
    if (here != null && there != null) {
      EntryMerge merged =
          EntryMerge.of(before == null ? List.of() : before.lines(), here.lines(), there.lines());
      boolean theirPlace =
          before != null
              && (before.section().equals(here.section())
                  || (there.entry() instanceof Task task
                      && task.isDone()
                      && !before.section().equals(there.section())));
      entries.put(
          key,
          new MarkdownStructure.Placed(
              here.entry(), merged.lines(), (theirPlace ? there : here).section()));
      if (merged.clashed() && kind != FileKind.REVIEW && kind != FileKind.TRUTHS) {
        disputes.add(disputeOf(here, there));
      }
      return;
    }
    MarkdownStructure.Placed only = requireNonNull(here != null ? here : there);
    if (before == null || !before.lines().equals(only.lines())) {
      entries.put(key, only);
      if (before != null) {
        disputes.add(
            MergeResult.Dispute.report(
                "Removed on one machine and changed on another, so it was kept: "
                    + only.entry().text()));
      }
    }
  }

  /** A truth's key is its text, so rewording one looks like a removal and an addition. */
  private void compareRewordings(String key) {
    Optional<String> here = inPlaceOf(key, ours, theirs);
    Optional<String> there = inPlaceOf(key, theirs, ours);
    if (here.isPresent() && there.isPresent()) {
      MergeResult.Dispute dispute =
          MergeResult.Dispute.report(
              "Two machines reworded one truth, and both wordings were kept; remove one: \"%s\" or \"%s\""
                  .formatted(here.get(), there.get()));
      if (!disputes.contains(dispute)) {
        disputes.add(dispute);
      }
    }
  }

  /** The text that only this side has, where the base has an entry that the side lacks. */
  private Optional<String> inPlaceOf(String key, MarkdownStructure side, MarkdownStructure other) {
    if (side.entries.containsKey(key)) {
      return Optional.empty();
    }
    // New truths go to the top, so places are counted from the end.
    List<String> before = List.copyOf(base.entries.keySet()).reversed();
    List<String> after = List.copyOf(side.entries.keySet()).reversed();
    int at = before.indexOf(key);
    int steps = 0;
    while (at - steps > 0 && !side.entries.containsKey(before.get(at - steps - 1))) {
      steps++;
    }
    int place = (at == steps ? 0 : after.indexOf(before.get(at - steps - 1)) + 1) + steps;
    return after.stream()
        .skip(place)
        .findFirst()
        .filter(found -> !base.entries.containsKey(found) && !other.entries.containsKey(found))
        .map(found -> requireNonNull(side.entries.get(found)).entry().text());
  }

  /**
   * A finding that was only reworded is given as it stands, so that approving the item saves it.
   */
  private static MergeResult.Dispute disputeOf(
      MarkdownStructure.Placed here, MarkdownStructure.Placed there) {
    return here.entry() instanceof Finding kept
            && there.entry() instanceof Finding other
            && !other.isHistory()
            && !other.text().equals(kept.text())
        ? new MergeResult.Dispute(other.text(), kept)
        : MergeResult.Dispute.report(describe(there));
  }

  private static String describe(MarkdownStructure.Placed there) {
    return switch (there.entry()) {
      case Finding finding ->
          "Another machine has this finding as "
              + finding.status().label()
              + ": "
              + String.join("\n", there.lines());
      case Task _ ->
          "Another machine's version of a task: "
              + there.lines().stream()
                  .map(line -> Escapes.decode(new AnnotatedLine(line).visible()))
                  .collect(Collectors.joining("\n"));
      default -> "Another machine's version of a note: " + there.entry().text();
    };
  }

  /**
   * Ours in order. One that only they have goes where they have it; a day goes before the first
   * older day.
   */
  private List<MarkdownStructure.Heading> headings() {
    List<MarkdownStructure.Heading> order = new ArrayList<>(ours.sections.keySet());
    int next = 0;
    for (MarkdownStructure.Heading heading : theirs.sections.keySet()) {
      if (!order.contains(heading)) {
        while (next < order.size() && isNewer(order.get(next), heading)) {
          next++;
        }
        order.add(next, heading);
      }
      next = order.indexOf(heading) + 1;
    }
    return order;
  }

  private static boolean isNewer(MarkdownStructure.Heading one, MarkdownStructure.Heading other) {
    return EntryKeys.dateIn(one.line())
        .flatMap(day -> EntryKeys.dateIn(other.line()).map(day::isAfter))
        .orElse(false);
  }

  /**
   * Only the entries that end up here. The base has only those that both sides have here, so the
   * merge of lines drops none.
   */
  private List<MarkdownStructure.Token> tokens(
      MarkdownStructure side, MarkdownStructure.Heading heading) {
    List<Map<String, MarkdownStructure.Placed>> deciding =
        side.equals(base) ? List.of(entries, ours.entries, theirs.entries) : List.of(entries);
    return side.sections.getOrDefault(heading, List.of()).stream()
        .filter(
            token ->
                !token.isEntry()
                    || deciding.stream()
                        .map(placed -> placed.get(token.value()))
                        .allMatch(placed -> placed != null && placed.section().equals(heading)))
        .toList();
  }

  private List<MarkdownStructure.Token> settle(ThreeWayMerge.Clash<MarkdownStructure.Token> clash) {
    List<MarkdownStructure.Token> before = prose(clash.base());
    List<MarkdownStructure.Token> here = prose(clash.ours());
    List<MarkdownStructure.Token> there = prose(clash.theirs());
    // Two titles for one file are not worth a word.
    boolean onlyAdded = before.isEmpty() && !(isTitle(here) && isTitle(there));
    if (onlyAdded && kind != FileKind.SKILL) {
      return Collections.indexOfSubList(clash.ours(), clash.theirs()) >= 0
          ? clash.ours()
          : Stream.concat(clash.ours().stream(), clash.theirs().stream()).toList();
    }
    proseClashed |=
        ThreeWayMerge.clash(before, here, there)
            && !(before.isEmpty() && kind != FileKind.SKILL && there.size() == 1);
    boolean theirProse = before.equals(here);
    return Stream.concat(
            (theirProse ? clash.theirs() : clash.ours()).stream(),
            (theirProse ? clash.ours() : clash.theirs())
                .stream().filter(MarkdownStructure.Token::isEntry))
        .toList();
  }

  private static boolean isTitle(List<MarkdownStructure.Token> prose) {
    return !prose.isEmpty() && prose.getFirst().value().startsWith("# ");
  }

  private static List<MarkdownStructure.Token> prose(List<MarkdownStructure.Token> tokens) {
    return tokens.stream().filter(MarkdownStructure.Token::isProse).toList();
  }
}
