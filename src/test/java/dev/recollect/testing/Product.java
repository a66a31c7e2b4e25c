package dev.recollect.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.base.wire.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The real launcher, run as a user with nothing set up: no locale, no model, and a throwaway home
 * whose name has a space and an accent. Closing it ends the processes that it started.
 */
public final class Product implements AutoCloseable {
  /** Only ever reached by a failing test. */
  static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Path launcher;
  private final Path scratch;
  private final Path home;
  private final Map<String, String> variables = new HashMap<>();
  private final List<Process> started = new CopyOnWriteArrayList<>();

  private Duration patience = PATIENCE;

  /** How a command ended. */
  public record Outcome(int code, String out, String err) {}

  /** The checkout's own launcher, with its files under an empty folder. */
  public Product(Path scratch) {
    this(scratch, Path.of("recollect").toAbsolutePath());
  }

  public Product(Path scratch, Path launcher) {
    this.launcher = launcher;
    this.scratch = scratch;
    this.home = unchecked(() -> Files.createDirectories(scratch.resolve("Zoë Dev")).toRealPath());
    set("PATH", System.getenv("PATH"));
    set("JAVA_HOME", System.getProperty("java.home"));
    set("HOME", home.toString());
    set("TZ", "UTC");
    set("RECOLLECT_MODEL", "none");
  }

  /** The user's home folder, which is also where commands run unless told otherwise. */
  public Path home() {
    return home;
  }

  public Path dataHome() {
    return Locations.dataHome(variables, home);
  }

  public Path launcher() {
    return launcher;
  }

  /** The variables of later commands. */
  public Map<String, String> variables() {
    return Map.copyOf(variables);
  }

  public Product set(String name, String value) {
    variables.put(name, value);
    return this;
  }

  /** Lets commands run for longer, as a benchmark's do. */
  public Product patientFor(Duration longer) {
    patience = longer;
    return this;
  }

  public Product unset(String name) {
    variables.remove(name);
    return this;
  }

  /** Runs a command that must succeed, and returns its standard output. */
  public String run(String... args) {
    return runIn(home, args);
  }

  public String runIn(Path directory, String... args) {
    Outcome outcome = callIn(directory, "", args);
    assertThat(outcome.code()).as("exit code of %s: %s", List.of(args), outcome.err()).isZero();
    return outcome.out();
  }

  /** Runs a command with {@code --json}. */
  public JsonNode json(String... args) {
    return jsonIn(home, args);
  }

  public JsonNode jsonIn(Path directory, String... args) {
    return Json.MAPPER.readTree(runIn(directory, joined(List.of(args), "--json")));
  }

  /** Runs a command that may fail. */
  public Outcome call(String... args) {
    return callIn(home, "", args);
  }

  public Outcome callIn(Path directory, String input, String... args) {
    return execute(directory, input, joined(List.of(launcher.toString()), args));
  }

  /** Runs any program as this user. */
  public Outcome execute(Path directory, String input, String... command) {
    return unchecked(
        () -> {
          Path in = Files.writeString(Files.createTempFile(scratch, "in", ""), input);
          Path out = Files.createTempFile(scratch, "out", "");
          Path err = Files.createTempFile(scratch, "err", "");
          Process process =
              start(
                  builder(directory, command)
                      .redirectInput(in.toFile())
                      .redirectOutput(out.toFile())
                      .redirectError(err.toFile()));
          return new Outcome(
              exitCode(process, patience), Files.readString(out), Files.readString(err));
        });
  }

  /** Starts a command and leaves its three streams to the caller. */
  public Process start(Path directory, String... args) {
    return start(builder(directory, joined(List.of(launcher.toString()), args)));
  }

  /** Starts a command whose output and errors both go to a file. */
  public Process startInto(Path output, String... args) {
    return start(
        builder(home, joined(List.of(launcher.toString()), args))
            .redirectErrorStream(true)
            .redirectOutput(output.toFile()));
  }

  /** Starts {@code mcp} and shakes hands. */
  public McpSession mcp(Path directory, String... options) {
    var session = new McpSession(start(directory, joined(List.of("mcp"), options)));
    session.initialize(Map.of());
    return session;
  }

  /** The daemon of the current data home, if one runs. */
  public Optional<ProcessHandle> daemon() {
    JsonNode status = json("daemon", "status");
    return status.path("running").asBoolean()
        ? ProcessHandle.of(status.path("pid").asLong())
        : Optional.empty();
  }

  /** Ends the daemon as {@code kill -9} does. */
  public void killDaemon() {
    ProcessHandle daemon = daemon().orElseThrow();
    end(daemon, daemon::destroyForcibly);
  }

  @Override
  public void close() {
    started.forEach(Process::destroyForcibly);
    if (unchecked(this::daemonListens)) {
      daemon().ifPresent(daemon -> end(daemon, daemon::destroy));
    }
  }

  private static void end(ProcessHandle process, Runnable signal) {
    signal.run();
    eventually("the process ends", () -> hasEnded(process));
  }

  /** In a container nothing may collect an orphan, which Java then takes to be alive for ever. */
  public static boolean hasEnded(ProcessHandle process) {
    try {
      String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
      return status.contains("State:\tZ") && status.contains("Threads:\t1\n");
    } catch (IOException _) {
      return !process.isAlive();
    }
  }

  public static int exitCode(Process process) {
    return exitCode(process, PATIENCE);
  }

  private static int exitCode(Process process, Duration limit) {
    assertThat(unchecked(() -> process.waitFor(limit))).as("the process ends").isTrue();
    return process.exitValue();
  }

  /** Waits for something that another process brings about. */
  public static void eventually(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      assertThat(Instant.now()).as(what).isBefore(deadline);
      LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
    }
  }

  public static <T> T unchecked(Callable<T> action) {
    try {
      return action.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean daemonListens() {
    try (FrameChannel link = new HomeFiles(dataHome()).connect()) {
      return link != null;
    } catch (IOException _) {
      return false;
    }
  }

  private ProcessBuilder builder(Path directory, String... command) {
    var builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }

  private Process start(ProcessBuilder builder) {
    Process process = unchecked(builder::start);
    started.add(process);
    return process;
  }

  private static String[] joined(List<String> first, String... rest) {
    return Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new);
  }
}
