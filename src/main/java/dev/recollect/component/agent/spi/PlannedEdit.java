package dev.recollect.component.agent.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One replacement that a tool is about to make.
 *
 * @param oldText with any unchanged lines around it; empty when the whole file is written
 */
public record PlannedEdit(String file, String oldText, String newText) {
  private static final Pattern FILE = Pattern.compile("\\*\\*\\* (?:Add|Update|Delete) File: (.+)");

  /** One for each hunk of a patch in Codex's format, and at least one for each of its files. */
  static List<PlannedEdit> ofPatch(String patch) {
    List<PlannedEdit> edits = new ArrayList<>();
    for (String part : patch.split("(?m)^(?=\\*\\*\\* \\w+ File: )", -1)) {
      Matcher header = FILE.matcher(part);
      if (header.lookingAt()) {
        String file = header.group(1).strip();
        List<PlannedEdit> hunks =
            Stream.of(part.split("(?m)^@@.*$", -1))
                .map(hunk -> new PlannedEdit(file, side(hunk, '-'), side(hunk, '+')))
                .filter(hunk -> !hunk.oldText().equals(hunk.newText()))
                .toList();
        edits.addAll(hunks.isEmpty() ? List.of(new PlannedEdit(file, "", "")) : hunks);
      }
    }
    return edits;
  }

  private static String side(String hunk, char sign) {
    return hunk.lines()
        .filter(line -> line.startsWith(" ") || line.indexOf(sign) == 0)
        .map(line -> line.substring(1))
        .collect(Collectors.joining("\n"));
  }
}
