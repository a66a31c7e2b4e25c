package dev.recollect.feature.knowledge.format;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Free Markdown, as the sections that are searched one by one. */
public final class ProseSections {
  private static final Pattern HEADING = Pattern.compile("#{1,6} .*");

  /** A longer section is cut at its next paragraph, so that a hit is a passage. */
  private static final int LONGEST = 2400;

  public record Section(String key, String title, String text) {}

  private ProseSections() {}

  /** The sections of whatever the entries leave, without the lines that hold only comments. */
  public static List<Section> sections(MarkdownLines file, List<? extends Entry> entries) {
    BitSet taken = new BitSet();
    entries.forEach(entry -> taken.set(entry.start(), entry.end()));
    List<Section> sections = new ArrayList<>();
    EntryKeys keys = new EntryKeys();
    StringBuilder text = new StringBuilder();
    String title = "";
    boolean fenced = false;
    for (int at = 0; at <= file.size(); at++) {
      String line = taken.get(at) ? "" : file.line(at);
      fenced ^= line.startsWith("```") || line.startsWith("~~~");
      boolean heading = !fenced && line.startsWith("#") && HEADING.matcher(line).matches();
      if (heading || at == file.size() || (text.length() > LONGEST && line.isBlank() && !fenced)) {
        if (!text.toString().isBlank()) {
          sections.add(
              new Section(keys.unique(EntryKeys.of(title)), title, text.toString().strip()));
        }
        text.setLength(0);
      }
      if (heading) {
        title = new AnnotatedLine(line).visible().replaceFirst("^#+ *", "");
      } else if (fenced
          || !(taken.get(at)
              || (line.contains("<!--") && new AnnotatedLine(line).visible().isEmpty()))) {
        text.append(line).append('\n');
      }
    }
    return sections;
  }
}
