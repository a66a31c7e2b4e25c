package dev.recollect.component.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Splits a command line into programs and their words. It knows quotes, operators and here
 * documents, which is enough to tell what was run; it expands nothing.
 */
public final class ShellWords {
  private static final String QUOTED_DOCUMENT = "$(cat <<";
  private static final Set<String> PREFIXES =
      Set.of("sudo", "env", "time", "command", "exec", "if", "then", "else", "do", "!", "{", "rtk");

  /**
   * One program's run.
   *
   * @param name without its folder
   * @param piped whether it reads the output of the program before
   * @param input the lines of its here document
   */
  public record Program(String name, List<String> arguments, boolean piped, List<String> input) {}

  private record Awaited(String delimiter, List<String> lines) {}

  private final String text;
  private final List<Program> programs = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final List<Awaited> awaited = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private List<String> input = new ArrayList<>();
  private boolean piped;
  private int at;

  private ShellWords(String text) {
    this.text = text;
  }

  public static List<Program> parse(String commandLine) {
    ShellWords parser = new ShellWords(commandLine);
    while (parser.at < commandLine.length()) {
      parser.step();
    }
    parser.endProgram(false);
    return parser.programs;
  }

  private void step() {
    char c = text.charAt(at++);
    switch (c) {
      case ' ', '\t', '\r' -> endWord();
      case '\'' -> word.append(upTo('\''));
      case '"' -> doubleQuoted();
      case '\\' -> escaped();
      case ';', '(', ')' -> endProgram(false);
      case '|' -> endProgram(!take("|"));
      case '\n' -> {
        endProgram(piped && words.isEmpty() && word.isEmpty());
        awaited.forEach(document -> document.lines.addAll(linesUpTo(document.delimiter)));
        awaited.clear();
      }
      default -> {
        if (c == '&' && !text.startsWith(">", at - 2) && !text.startsWith(">", at)) {
          endProgram(false);
        } else if (c == '#' && word.isEmpty()) {
          int end = text.indexOf('\n', at);
          at = end < 0 ? text.length() : end;
        } else if (c == '<' && !take("<<") && take("<")) {
          endWord();
          awaited.add(new Awaited(delimiter(), input));
        } else {
          word.append(c);
        }
      }
    }
  }

  private void doubleQuoted() {
    while (at < text.length() && !take("\"")) {
      if (take(QUOTED_DOCUMENT)) {
        String delimiter = delimiter();
        upTo('\n');
        word.append(String.join("\n", linesUpTo(delimiter)));
        upTo(')');
      } else if (take("\\\"")) {
        word.append('"');
      } else if (take("\\\\")) {
        word.append('\\');
      } else {
        word.append(text.charAt(at++));
      }
    }
  }

  private void escaped() {
    if (!take("\n") && at < text.length()) {
      word.append(text.charAt(at++));
    }
  }

  private String delimiter() {
    while (at < text.length() && "- '\"\\".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    int start = at;
    while (at < text.length() && " \r\n'\";|&)".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String delimiter = text.substring(start, at);
    if (text.startsWith("'", at) || text.startsWith("\"", at)) {
      at++;
    }
    return delimiter;
  }

  private List<String> linesUpTo(String delimiter) {
    List<String> lines = new ArrayList<>();
    while (at < text.length()) {
      String line = upTo('\n');
      if (line.strip().equals(delimiter)) {
        break;
      }
      lines.add(line);
    }
    return lines;
  }

  private String upTo(char end) {
    int found = text.indexOf(end, at);
    String part = text.substring(at, found < 0 ? text.length() : found);
    at = found < 0 ? text.length() : found + 1;
    return part;
  }

  private boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    if (found) {
      at += expected.length();
    }
    return found;
  }

  private void endWord() {
    String finished = word.toString();
    word.setLength(0);
    boolean isPrefix = words.isEmpty() && (PREFIXES.contains(finished) || finished.contains("="));
    if (!finished.isEmpty() && !isPrefix) {
      words.add(finished);
    }
  }

  private void endProgram(boolean pipesOn) {
    endWord();
    if (!words.isEmpty()) {
      String path = words.removeFirst();
      String name = path.substring(path.lastIndexOf('/') + 1);
      programs.add(new Program(name, List.copyOf(words), piped, input));
      words.clear();
      input = new ArrayList<>();
    }
    piped = pipesOn;
  }
}
