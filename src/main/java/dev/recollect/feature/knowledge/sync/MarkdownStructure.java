package dev.recollect.feature.knowledge.sync;

import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A file as sections of entries and plain lines, so that an entry is merged as one thing wherever
 * it moves.
 */
final class MarkdownStructure {
  /** A plain line, or the key of an entry. */
  record Token(String value, boolean isEntry) {
    boolean isProse() {
      return !isEntry && !value.isBlank();
    }
  }

  /** {@code repeat} tells equal headings apart. What stands above the first has an empty line. */
  record Heading(String line, int repeat) {}

  record Placed(Entry entry, List<String> lines, Heading section) {}

  final Map<Heading, List<Token>> sections = new LinkedHashMap<>();
  final Map<String, Placed> entries = new LinkedHashMap<>();

  MarkdownStructure(FileKind kind, MarkdownLines file) {
    Map<Integer, Entry> starts = new HashMap<>();
    kind.entriesOf(file).forEach(entry -> starts.put(entry.start(), entry));
    Heading heading = new Heading("", 0);
    List<Token> tokens = new ArrayList<>();
    sections.put(heading, tokens);
    for (int at = 0; at < file.size(); at++) {
      Entry entry = starts.get(at);
      if (entry != null) {
        entries.put(entry.key(), new Placed(entry, file.lines(at, entry.end()), heading));
        tokens.add(new Token(entry.key(), true));
        at = entry.end() - 1;
      } else if (file.line(at).startsWith("## ")) {
        heading = new Heading(file.line(at), 0);
        while (sections.containsKey(heading)) {
          heading = new Heading(heading.line(), heading.repeat() + 1);
        }
        tokens = new ArrayList<>();
        sections.put(heading, tokens);
      } else {
        tokens.add(new Token(file.line(at), false));
      }
    }
  }
}
