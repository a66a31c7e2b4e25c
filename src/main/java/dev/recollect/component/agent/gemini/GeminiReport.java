package dev.recollect.component.agent.gemini;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.ToolCalls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Gemini CLI tells its model of a shell command, in its log and to a hook alike. */
public record GeminiReport(Status status, @Nullable Integer exitCode, String output) {
  private static final String OUTPUT = "Output: ";
  private static final String EXIT_CODE = "Exit Code: ";
  private static final List<String> TRAILERS =
      List.of(EXIT_CODE, "Signal: ", "Background PIDs: ", "Process Group PGID: ", "Error: (none)");

  /** A failed command counts as a successful call; only the lines after its output tell. */
  public static GeminiReport of(String wrapped) {
    String report =
        wrapped.startsWith("<untrusted_context>")
            ? InjectedText.inside(wrapped, "untrusted_context")
            : wrapped.strip();
    Integer exitCode = null;
    int end = report.length();
    while (end > 0) {
      int start = report.lastIndexOf('\n', end - 1) + 1;
      String line = report.substring(start, end);
      if (!Texts.startsWithAny(line, TRAILERS)) {
        break;
      }
      if (exitCode == null && line.startsWith(EXIT_CODE)) {
        exitCode = Texts.numberAfter(EXIT_CODE, line);
      }
      end = Math.max(0, start - 1);
    }
    String body = report.substring(0, end);
    int label = body.startsWith("Command: ") ? body.indexOf("\n" + OUTPUT) + 1 : 0;
    String output = body.startsWith(OUTPUT, label) ? body.substring(label + OUTPUT.length()) : body;
    Status status = exitCode == null ? Status.PASSED : ToolCalls.statusOf(exitCode);
    boolean cancelled = report.startsWith("Command was ");
    return new GeminiReport(
        cancelled ? Status.UNKNOWN : status, exitCode, output.equals("(empty)") ? "" : output);
  }
}
