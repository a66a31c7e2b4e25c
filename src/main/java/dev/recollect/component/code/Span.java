package dev.recollect.component.code;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a file. The pieces of one very long line share its number.
 *
 * @param startLine counted from 1
 * @param endLine inclusive
 * @param symbol what the span defines, qualified by what encloses it, or a section's heading
 * @param defines the plain names of everything defined in the span
 */
public record Span(
    int startLine, int endLine, @Nullable String symbol, List<String> defines, String text) {
  public Span {
    defines = List.copyOf(defines);
  }
}
