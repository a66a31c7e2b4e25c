package dev.recollect.host.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.wire.HomeFiles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Sends {@code java.util.logging} to rotated files in the home, and never to the user's streams.
 */
public final class Logs {
  private static final int FILE_BYTES = 1024 * 1024;
  private static final int FILES = 3;
  private static final int CAUSES = 8;

  /** It asks for an incubator module, with which the JVM would not use its AOT cache. */
  private static final Logger VECTOR_ADVICE =
      Logger.getLogger("org.apache.lucene.internal.vectorization");

  private Logs() {}

  /** One line for the user about a failure that is our fault, and has been logged. */
  public static String unexpected(Throwable failure, Environment environment) {
    if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
      return "this needs more than the 1 GB of memory that Recollect allows itself; split the input, or exclude it";
    }
    return "unexpected %s; try again, and if it repeats report it with the log in %s"
        .formatted(
            failure.getClass().getSimpleName(), new HomeFiles(environment.dataHome()).logs());
  }

  static void silence() {
    LogManager.getLogManager().reset();
  }

  static void writeTo(HomeFiles home) throws IOException {
    String folder = home.logs().toString().replace("%", "%%");
    var handler = new FileHandler(folder + "/recollect-%g.log", FILE_BYTES, FILES, true);
    handler.setEncoding(UTF_8.name());
    handler.setFormatter(new Lines());
    Logger.getLogger("").addHandler(handler);
    VECTOR_ADVICE.setLevel(Level.SEVERE);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) ->
            Logger.getGlobal().log(Level.SEVERE, "thread " + thread.getName() + " died", failure));
  }

  static final class Lines extends Formatter {
    @Override
    public String format(LogRecord entry) {
      var text = new StringBuilder();
      text.append(entry.getInstant()).append(' ').append(entry.getLevel().getName()).append(' ');
      text.append(formatMessage(entry)).append('\n');
      Throwable cause = entry.getThrown();
      for (int depth = 0; cause != null && depth < CAUSES; depth++, cause = cause.getCause()) {
        text.append("  ").append(describe(cause)).append('\n');
        for (StackTraceElement frame : cause.getStackTrace()) {
          text.append("    at ").append(frame).append('\n');
        }
      }
      return text.toString();
    }

    /** Most exceptions quote the value that upset them, which may be a user's text or secret. */
    private static String describe(Throwable failure) {
      return switch (failure) {
        case IOException _, SQLException _, NullPointerException _, Error _ -> failure.toString();
        default -> failure.getClass().getName();
      };
    }
  }
}
