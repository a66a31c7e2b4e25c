package dev.recollect.base.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Another program, run under a time limit. When that is up, it is stopped with all that it started.
 */
public final class ChildProcess {
  private static final int ERROR_BYTES = 8192;
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** {@code error} is the start of what it wrote to standard error. */
  public record Ending(int status, String error, boolean overdue) {}

  /** Reads standard output while the program runs. */
  @FunctionalInterface
  public interface OutputReader {
    void read(InputStream output) throws IOException;
  }

  private final Process process;
  private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
  private volatile boolean overdue;

  private ChildProcess(Process process) {
    this.process = process;
  }

  /** Starts the program and its clock. {@link #finish} must follow. */
  public static ChildProcess start(ProcessBuilder command, String input, Duration limit)
      throws IOException {
    ChildProcess child = new ChildProcess(command.start());
    Background.PROCESS.start(BackgroundJob.PROGRAMS, () -> child.stopAfter(limit));
    if (input.isEmpty()) {
      child.feed(input);
    } else {
      Background.PROCESS.start(BackgroundJob.PROGRAMS, () -> child.feed(input));
    }
    return child;
  }

  /** Waits for the end. The reader's time counts too, and what it leaves unread is dropped. */
  public Ending finish(OutputReader reader) throws IOException {
    CountDownLatch drained = new CountDownLatch(1);
    Background.PROCESS.start(
        BackgroundJob.PROGRAMS,
        () -> {
          keepErrors();
          drained.countDown();
        });
    try (InputStream output = process.getInputStream()) {
      reader.read(output);
      output.transferTo(OutputStream.nullOutputStream());
      int status = process.waitFor();
      // A helper that outlives it, such as ssh's control master, may hold the pipe open.
      boolean _ = drained.await(GRACE.toMillis(), TimeUnit.MILLISECONDS);
      return new Ending(status, errors.toString(UTF_8), overdue);
    } catch (IOException e) {
      if (overdue) {
        return new Ending(-1, "", true);
      }
      throw e;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } finally {
      stop();
    }
  }

  private void stopAfter(Duration limit) {
    overdue = !endsWithin(limit);
    stop();
  }

  private void stop() {
    if (process.isAlive()) {
      List<ProcessHandle> helpers = process.descendants().toList();
      // Asked politely, git removes its lock files.
      process.destroy();
      helpers.forEach(ProcessHandle::destroyForcibly);
      if (!endsWithin(GRACE)) {
        helpers = process.descendants().toList();
        process.destroyForcibly();
        helpers.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private boolean endsWithin(Duration limit) {
    try {
      return process.waitFor(limit);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void feed(String input) {
    try (OutputStream stream = process.getOutputStream()) {
      stream.write(input.getBytes(UTF_8));
    } catch (IOException _) {
      // It ended early, and its status says why.
    }
  }

  private void keepErrors() {
    try (InputStream stream = process.getErrorStream()) {
      errors.writeBytes(stream.readNBytes(ERROR_BYTES));
      stream.transferTo(OutputStream.nullOutputStream());
    } catch (IOException _) {
      // It was stopped.
    }
  }
}
