package dev.recollect.component.agent.codex;

import dev.recollect.base.model.Step;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.ShellCommand;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What can be told about the JavaScript that Codex's code mode runs, from its string literals.
 *
 * @param commands those that it spells out; the script itself if it computes them
 * @param polledProcess the running command whose output it fetches
 * @param showsOthersText whether its output holds files or tool results beside its commands' own
 */
public record CodexScript(
    List<String> commands,
    List<Step.Edit> edits,
    @Nullable Integer polledProcess,
    boolean showsOthersText) {
  private static final Pattern COMMAND_KEY = Pattern.compile("\\bcmd[\"']?\\s*[:=]\\s*$");
  private static final Pattern PROCESS = Pattern.compile("session_id[\"']?\\s*:\\s*(\\d{1,9})");
  private static final int KEY_REACH = 32;

  public static CodexScript parse(String script) {
    List<String> commands = new ArrayList<>();
    List<String> others = new ArrayList<>();
    List<Step.Edit> edits = new ArrayList<>();
    int at = 0;
    while (at < script.length()) {
      if (script.startsWith("//", at)) {
        int end = script.indexOf('\n', at);
        at = end < 0 ? script.length() : end;
      } else if ("\"'`".indexOf(script.charAt(at)) < 0) {
        at++;
      } else {
        boolean isCommand =
            COMMAND_KEY.matcher(script).region(Math.max(0, at - KEY_REACH), at).find();
        StringBuilder literal = new StringBuilder();
        at = readLiteral(script, at, literal);
        String text = literal.toString();
        if (text.contains(Edits.PATCH_START)) {
          edits.addAll(Edits.ofPatch(text));
        } else {
          (isCommand ? commands : others).add(text);
        }
      }
    }
    boolean showsOthersText = script.contains("tools.mcp__");
    if (commands.isEmpty() && edits.isEmpty() && script.contains("tools.exec_command")) {
      commands.add(script);
      showsOthersText |= others.stream().anyMatch(text -> new ShellCommand(text).onlyPrintsFiles());
    }
    Matcher process = PROCESS.matcher(script);
    boolean polls = script.contains("tools.write_stdin") && process.find();
    return new CodexScript(
        commands, edits, polls ? Integer.valueOf(process.group(1)) : null, showsOthersText);
  }

  /** Returns the index after the closing quote. */
  private static int readLiteral(String script, int start, StringBuilder literal) {
    char quote = script.charAt(start);
    boolean raw = script.startsWith("String.raw", start - "String.raw".length());
    int at = start + 1;
    while (at < script.length() && script.charAt(at) != quote) {
      char c = script.charAt(at++);
      if (c != '\\' || at == script.length()) {
        literal.append(c);
      } else if (raw) {
        literal.append(c).append(script.charAt(at++));
      } else {
        at = readEscape(script, at, literal);
      }
    }
    return at + 1;
  }

  private static int readEscape(String script, int at, StringBuilder literal) {
    char c = script.charAt(at);
    if (c == 'u'
        && at + 5 <= script.length()
        && script.substring(at + 1, at + 5).chars().allMatch(HexFormat::isHexDigit)) {
      literal.append((char) HexFormat.fromHexDigits(script, at + 1, at + 5));
      return at + 5;
    }
    switch (c) {
      case 'n' -> literal.append('\n');
      case 'r' -> literal.append('\r');
      case 't' -> literal.append('\t');
      case '\n' -> {}
      default -> literal.append(c);
    }
    return at + 1;
  }
}
