package dev.recollect.frontend.client;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends output through the user's pager, which starts with the first byte, as git's does. */
final class Pager extends OutputStream {
  private static final String LESS_IF_THERE =
      "if command -v less >/dev/null; then exec less; else exec cat; fi";

  private final Map<String, String> variables;
  private final OutputStream terminal;
  private @Nullable Process process;
  private @Nullable OutputStream sink;

  Pager(Map<String, String> variables, OutputStream terminal) {
    this.variables = variables;
    this.terminal = terminal;
  }

  /** Only {@code show} prints more than a person can scroll back through. */
  static boolean suits(Invocation invocation) {
    return invocation.terminal().out()
        && invocation.args().indexOf("show") == 0
        && !invocation.args().contains("--json")
        && !invocation.variables().getOrDefault("PAGER", "less").isBlank()
        && !"dumb".equals(invocation.variables().get("TERM"));
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    if (sink == null) {
      sink = start();
    }
    sink.write(bytes, start, length);
    sink.flush();
  }

  /** Returns when the reader has left the pager. */
  @Override
  public void close() {
    if (process != null) {
      try {
        process.getOutputStream().close();
      } catch (IOException _) {
        // The reader left before the end.
      }
      process.onExit().join();
    }
  }

  private OutputStream start() {
    ProcessBuilder pager =
        new ProcessBuilder("sh", "-c", variables.getOrDefault("PAGER", LESS_IF_THERE))
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    pager.environment().clear();
    pager.environment().putAll(variables);
    // Keep colours, and do not page what fits the screen.
    pager.environment().putIfAbsent("LESS", "FRX");
    try {
      process = pager.start();
      return process.getOutputStream();
    } catch (IOException noShell) {
      return terminal;
    }
  }
}
