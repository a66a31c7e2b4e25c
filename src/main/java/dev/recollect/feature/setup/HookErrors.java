package dev.recollect.feature.setup;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The log of what went wrong in hooks, which may say nothing to their agent: a dated line each. */
public final class HookErrors {
  private static final Logger LOG = Logger.getLogger(HookErrors.class.getName());

  public static final int USUAL_TAIL = 20;
  private static final int LONGEST_TAIL = 200;

  /** The latest errors, oldest first, and how many the log holds. */
  public record Latest(@Help("How many lines, up to 200; default 20") @Nullable Integer limit)
      implements Operation<Tail>, Operation.WithoutSettings {
    @Override
    public Tail run(OperationContext context) {
      return tail(context.environment(), requireNonNullElse(limit, USUAL_TAIL));
    }
  }

  public record Tail(List<String> errors, int total) {}

  private HookErrors() {}

  public static Tail tail(Environment environment, int limit) {
    if (limit < 1 || limit > LONGEST_TAIL) {
      throw new UsageException(
          "the limit must be from 1 to %d, not %d".formatted(LONGEST_TAIL, limit));
    }
    List<String> all = since(environment, Instant.EPOCH);
    return new Tail(all.subList(Math.max(0, all.size() - limit), all.size()), all.size());
  }

  /** Only our own messages are written: another exception's may quote the user's text. */
  public static void add(Environment environment, String hook, Throwable failure) {
    if (!(failure instanceof RecollectException)) {
      LOG.log(Level.SEVERE, "A hook failed", failure);
    }
    new HomeFiles(environment.dataHome())
        .logHookError(
            Texts.cut(hook, 40),
            failure instanceof RecollectException
                ? String.valueOf(failure.getMessage())
                : failure.getClass().getName() + "; see the daemon's log");
  }

  static Path file(Environment environment) {
    return new HomeFiles(environment.dataHome()).hookErrors();
  }

  static List<String> since(Environment environment, Instant start) {
    try {
      return TextFiles.read(file(environment))
          .lines()
          .filter(line -> isAfter(line, start))
          .toList();
    } catch (IOException _) {
      return List.of();
    }
  }

  private static boolean isAfter(String line, Instant start) {
    try {
      return OffsetDateTime.parse(line.split("\\s", 2)[0]).toInstant().isAfter(start);
    } catch (DateTimeException _) {
      return false;
    }
  }
}
