package dev.recollect.component.transcript;

import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.Step;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reduces the ways in which agents describe a change to the lines added and removed. */
final class Edits {
  static final String PATCH_START = "*** Begin Patch";

  private static final List<String> FILE_HEADERS =
      List.of("*** Add File:", "*** Update File:", "*** Delete File:");
  private static final String MOVE = "*** Move to:";

  private Edits() {}

  /** A replacement repeats lines around the change to say where it goes; those are left out. */
  static Step.Edit ofReplacement(String path, String before, String after) {
    return new Step.Edit(path, onlyIn(after, before), onlyIn(before, after));
  }

  /** Takes the lines of hunks, without file headers. */
  static Step.Edit ofDiff(String path, Stream<String> lines) {
    List<Integer> added = new ArrayList<>();
    List<Integer> removed = new ArrayList<>();
    lines
        .filter(line -> line.startsWith("+") || line.startsWith("-"))
        .filter(LineHashes::isTelling)
        .forEach(
            line ->
                (line.startsWith("+") ? added : removed).add(LineHashes.ofLine(line.substring(1))));
    return new Step.Edit(path, added, removed);
  }

  static Stream<String> hunksOf(String unifiedDiff) {
    return unifiedDiff.lines().dropWhile(line -> !line.startsWith("@@"));
  }

  /** Reads Codex's patch format. A moved file is named by its new path. */
  static List<Step.Edit> ofPatch(String patch) {
    List<Step.Edit> edits = new ArrayList<>();
    List<String> lines = patch.lines().toList();
    int end = lines.size();
    for (int at = end - 1; at >= 0; at--) {
      if (Texts.startsWithAny(lines.get(at), FILE_HEADERS)) {
        boolean moved = at + 1 < end && lines.get(at + 1).startsWith(MOVE);
        String header = lines.get(moved ? at + 1 : at);
        String path = header.substring(header.indexOf(':') + 1).strip();
        edits.add(ofDiff(path, lines.subList(at, end).stream()));
        end = at;
      }
    }
    return edits.reversed();
  }

  private static List<Integer> onlyIn(String text, String other) {
    Map<String, Integer> unmatched = new HashMap<>();
    other.lines().forEach(line -> unmatched.merge(line, 1, Integer::sum));
    List<Integer> hashes = new ArrayList<>();
    for (String line : text.lines().filter(LineHashes::isTelling).toList()) {
      if (unmatched.getOrDefault(line, 0) > 0) {
        unmatched.merge(line, -1, Integer::sum);
      } else {
        hashes.add(LineHashes.ofLine(line));
      }
    }
    return hashes;
  }
}
