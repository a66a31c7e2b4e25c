package dev.recollect.host.server;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Json;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.WorkProgress;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's log: one JSON object a line. It holds no query, no entry's text and no token. */
public record ServerLog(Consumer<String> sink) implements Feedback {
  record Served(String route, int status, String user, String address, long millis) {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  private record Line(
      Instant time,
      String level,
      String event,
      String message,
      @JsonUnwrapped @Nullable Served served,
      List<String> trace) {}

  public void info(String event, String message) {
    write("info", event, message, null, List.of());
  }

  public void warn(String event, String message) {
    write("warning", event, message, null, List.of());
  }

  @Override
  public void notice(String message) {
    info("notice", message);
  }

  @Override
  public void progress(WorkProgress stage) {}

  @Override
  public boolean isCancelled() {
    return false;
  }

  /** Takes over the warnings of every library in this process. */
  public void captureLogging() {
    Logger.getLogger("").setLevel(Level.WARNING);
    Logger.getLogger("")
        .addHandler(
            new Handler() {
              @Override
              public void publish(LogRecord entry) {
                // Lucene's advice on JVM flags is nothing that an admin can follow.
                if (String.valueOf(entry.getLoggerName()).contains(".vectorization.")) {
                  return;
                }
                write(
                    entry.getLevel().equals(Level.SEVERE) ? "error" : "warning",
                    "log",
                    entry.getMessage(),
                    null,
                    traceOf(entry.getThrown()));
              }

              @Override
              public void flush() {}

              @Override
              public void close() {}
            });
  }

  void request(Served served) {
    write("info", "request", "", served, List.of());
  }

  private void write(
      String level, String event, String message, @Nullable Served served, List<String> trace) {
    sink.accept(
        Json.MAPPER.writeValueAsString(
            new Line(Instant.now(), level, event, message, served, trace)));
  }

  /** Other exceptions quote the value that upset them, which may be a user's text. */
  private static List<String> traceOf(@Nullable Throwable failure) {
    if (failure == null) {
      return List.of();
    }
    return failure instanceof RecollectException
        ? List.of(String.valueOf(failure.getMessage()))
        : Stream.concat(
                Stream.of(failure.getClass().getName()),
                Stream.of(failure.getStackTrace()).map(String::valueOf))
            .toList();
  }
}
