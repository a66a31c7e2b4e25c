package dev.recollect.base.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.zip.CRC32C;

/**
 * Fingerprints of source lines, by which a turn's edits are recognised in a commit. White space is
 * ignored, so they survive re-indenting. They are stored, so they can never change.
 */
public final class LineHashes {
  private LineHashes() {}

  /** One hash for each line that holds a letter or digit, in order. */
  public static List<Integer> of(String text) {
    return text.lines().filter(LineHashes::isTelling).map(LineHashes::ofLine).toList();
  }

  /** Blank lines and lone brackets occur in every change, so they say nothing about one. */
  public static boolean isTelling(String line) {
    return line.codePoints().anyMatch(Character::isLetterOrDigit);
  }

  public static int ofLine(String line) {
    StringBuilder dense = new StringBuilder(line.length());
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (!Character.isWhitespace(c) && c != '\uFEFF') {
        dense.append(c);
      }
    }
    CRC32C crc = new CRC32C();
    crc.update(dense.toString().getBytes(UTF_8));
    return (int) crc.getValue();
  }
}
