package dev.recollect.component.agent.aider;

import dev.recollect.base.model.Step;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.SearchBlocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An answer's words, apart from the fenced blocks that were applied to files. */
record AiderAnswer(String words, List<Step.Edit> edits) {
  private static final Pattern FENCE = Pattern.compile("(`{3,})[^`]*");

  static AiderAnswer of(String answer, List<String> editedFiles) {
    List<String> lines = answer.lines().toList();
    List<String> words = new ArrayList<>();
    List<Step.Edit> edits = new ArrayList<>();
    String file = "";
    for (int at = 0; at < lines.size(); at++) {
      Matcher fence = FENCE.matcher(lines.get(at));
      if (!fence.matches()) {
        words.add(lines.get(at));
        continue;
      }
      int end = endOfBlock(lines, at + 1, fence.group(1));
      List<String> block = lines.subList(at + 1, end);
      String body = String.join("\n", block);
      // The file is named above the fence, or on the first lines inside, or is that of the last
      // block.
      Optional<String> above = fileIn(words.isEmpty() ? "" : words.getLast(), editedFiles);
      Optional<String> inside =
          block.stream().limit(2).flatMap(line -> fileIn(line, editedFiles).stream()).findFirst();
      file =
          above
              .or(() -> inside)
              .orElse(
                  words.isEmpty() || words.getLast().isBlank() || words.getLast().contains(" ")
                      ? file
                      : "");
      List<Step.Edit> found = file.isEmpty() ? List.of() : editsIn(body, file, above.isPresent());
      if (found.isEmpty()) {
        words.addAll(lines.subList(at, Math.min(end + 1, lines.size())));
      } else if (above.isPresent()) {
        words.removeLast();
      }
      edits.addAll(found);
      at = end;
    }
    return new AiderAnswer(String.join("\n", words).replaceAll("\n{3,}", "\n\n"), edits);
  }

  /** An edit without lines, if the answer has it in a form that is not known. */
  List<Step.Edit> editsOf(String file) {
    List<Step.Edit> own = edits.stream().filter(edit -> edit.path().equals(file)).toList();
    return own.isEmpty() ? List.of(Edits.ofReplacement(file, "", "")) : own;
  }

  private static int endOfBlock(List<String> lines, int start, String fence) {
    boolean inEdit = false;
    int at = start;
    for (; at < lines.size() && (inEdit || !lines.get(at).equals(fence)); at++) {
      inEdit = SearchBlocks.opens(lines.get(at)) || (inEdit && !SearchBlocks.closes(lines.get(at)));
    }
    return at;
  }

  private static Optional<String> fileIn(String line, List<String> files) {
    String name = line.replaceAll("^(?:\\+\\+\\+ (?:b/)?|[#*` ]++)|[*`:]{1,4}$", "");
    return files.stream()
        .filter(file -> file.replace('\\', '/').equals(name.replace('\\', '/')))
        .findFirst();
  }

  private static List<Step.Edit> editsIn(String body, String file, boolean namedAbove) {
    if (body.startsWith("--- ")) {
      return List.of(Edits.ofDiff(file, Edits.hunksOf(body)));
    }
    List<Step.Edit> replacements = SearchBlocks.editsIn(body, file);
    return replacements.isEmpty() && namedAbove
        ? List.of(Edits.ofReplacement(file, "", body))
        : replacements;
  }
}
