package dev.recollect.component.transcript;

import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.Step;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reduces the ways in which agents describe a change to the lines added and removed. */
public final class Edits {
  public static final String PATCH_START = "*** Begin Patch";

  private static final List<String> FILE_HEADERS =
      List.of("*** Add File:", "*** Update File:", "*** Delete File:");
  private static final String MOVE = "*** Move to:";

  private static final int MOST_HUNK_LINES = 8;
  private static final int LONGEST_HUNK_LINE = 200;

  /** A few lines out of such a file lack the context by which a secret is recognised. */
  private static final Pattern HOLDS_SECRETS =
      Pattern.compile(
          "(?i)(?:^|[/\\\\])(?:\\.env|id_|\\.\\w+rc$|\\.pgpass$)[^/\\\\]*$|\\.(?:env|pem|key|tfvars)$|secret|credential|password");

  private Edits() {}

  /** A replacement repeats lines around the change to say where it goes; those are left out. */
  public static Step.Edit ofReplacement(String path, String before, String after) {
    return of(path, onlyIn(after, before), onlyIn(before, after));
  }

  /** Takes the lines of hunks, without file headers. */
  public static Step.Edit ofDiff(String path, Stream<String> lines) {
    List<String> added = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    lines
        .filter(line -> line.startsWith("+") || line.startsWith("-"))
        .filter(LineHashes::isTelling)
        .forEach(line -> (line.startsWith("+") ? added : removed).add(line.substring(1)));
    return of(path, added, removed);
  }

  public static Stream<String> hunksOf(String unifiedDiff) {
    return unifiedDiff.lines().dropWhile(line -> !line.startsWith("@@"));
  }

  /** Reads Codex's patch format. A moved file is named by its new path. */
  public static List<Step.Edit> ofPatch(String patch) {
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

  private static Step.Edit of(String path, List<String> added, List<String> removed) {
    int size = added.size() + removed.size();
    boolean keepsText =
        size > 0
            && size <= MOST_HUNK_LINES
            && Stream.concat(added.stream(), removed.stream())
                .allMatch(line -> line.length() <= LONGEST_HUNK_LINE)
            && !HOLDS_SECRETS.matcher(path).find();
    return new Step.Edit(
        path,
        added.stream().map(LineHashes::ofLine).toList(),
        removed.stream().map(LineHashes::ofLine).toList(),
        keepsText ? new Step.Hunk(textOf(removed), textOf(added)) : null);
  }

  private static String textOf(List<String> lines) {
    return lines.stream().map(String::strip).collect(Collectors.joining("\n"));
  }

  private static List<String> onlyIn(String text, String other) {
    Map<String, Integer> unmatched = new HashMap<>();
    other.lines().forEach(line -> unmatched.merge(line, 1, Integer::sum));
    List<String> lines = new ArrayList<>();
    for (String line : text.lines().filter(LineHashes::isTelling).toList()) {
      if (unmatched.getOrDefault(line, 0) > 0) {
        unmatched.merge(line, -1, Integer::sum);
      } else {
        lines.add(line);
      }
    }
    return lines;
  }
}
