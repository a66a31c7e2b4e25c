package dev.recollect.component.agent.aider;

import dev.recollect.base.util.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;

/**
 * Splits Aider's history into prompts, answers and its own notices.
 *
 * <p>An answer may hold headings and quotations, which open just as prompts and notices do. But
 * Aider ends its own lines with two spaces, unless an editor has since trimmed them.
 */
final class AiderHistory {
  private static final String START = "# aider chat started at ";
  private static final String PROMPT = "#### ";
  private static final String NOTICE = "> ";
  private static final String LINE_END = "  ";
  private static final int LONGEST_PART = 8 << 20;

  private enum Part {
    PROMPT,
    ANSWER,
    NOTICE
  }

  private final AiderTurns turns;
  private final StringBuilder text = new StringBuilder();
  private Part part = Part.ANSWER;
  private boolean atStart;
  private boolean trimmed;
  private boolean noticeGoesOn;
  private boolean afterOwnLine;

  private AiderHistory(AiderTurns turns) {
    this.turns = turns;
  }

  static void read(BufferedReader lines, AiderTurns turns) throws IOException {
    AiderHistory history = new AiderHistory(turns);
    for (String line = TextFiles.readLine(lines, LONGEST_PART);
        line != null;
        line = TextFiles.readLine(lines, LONGEST_PART)) {
      history.accept(line.endsWith("\r") ? line.substring(0, line.length() - 1) : line);
    }
    history.begin(Part.ANSWER);
    turns.end();
  }

  private void accept(String line) {
    if (line.startsWith(START)) {
      begin(Part.ANSWER);
      turns.start(line.substring(START.length()).strip());
      atStart = true;
      noticeGoesOn = false;
      return;
    }
    if (atStart && !line.isBlank()) {
      atStart = false;
      trimmed = !line.endsWith(LINE_END);
    }
    boolean isOwn = trimmed || line.endsWith(LINE_END);
    if (noticeGoesOn) {
      add(line);
      noticeGoesOn = !isOwn;
    } else if (isOwn && (line + " ").startsWith(PROMPT)) {
      if (part != Part.PROMPT) {
        begin(Part.PROMPT);
      }
      add(line.substring(Math.min(line.length(), PROMPT.length())));
    } else if ((line + " ").startsWith(NOTICE)
        && (isOwn || afterOwnLine || line.startsWith("> Tokens: "))) {
      begin(Part.NOTICE);
      add(line.substring(1));
      noticeGoesOn = !isOwn;
    } else {
      if (part != Part.ANSWER) {
        begin(Part.ANSWER);
      }
      add(line);
    }
    afterOwnLine = part != Part.ANSWER;
  }

  private void add(String line) {
    if (text.length() < LONGEST_PART) {
      text.append(line.stripTrailing()).append('\n');
    }
  }

  private void begin(Part next) {
    String whole = text.toString().strip();
    if (!whole.isEmpty()) {
      switch (part) {
        case PROMPT -> turns.prompt(whole);
        case ANSWER -> turns.answer(whole);
        case NOTICE -> turns.notice(whole);
      }
    }
    text.setLength(0);
    part = next;
  }
}
