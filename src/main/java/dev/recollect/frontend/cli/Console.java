package dev.recollect.frontend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.config.ConfigFile;
import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.feature.operation.Operations;
import dev.recollect.feature.operation.RequestLimits;
import dev.recollect.feature.operation.WorkProgress;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.text.HitText;
import dev.recollect.host.daemon.ClientCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One command's streams: where it prints, asks and shows progress. */
final class Console implements Operations, Feedback {
  private static final int BAR = 24;

  /** Where nobody can see a bar, long work is reported this often. */
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);

  final ClientCall call;
  final OperationRunner runner;
  private final Set<String> said = new HashSet<>();
  private Instant lastLine = Instant.now();
  private boolean barIsShown;
  private boolean json;

  Console(ClientCall call, OperationRunner runner) {
    this.call = call;
    this.runner = runner;
  }

  @Override
  public <R> R run(Operation<R> operation) {
    return run(operation, Caller.Patience.PERSON);
  }

  /** Reads the settings anew, so that a long-running command follows changes to them. */
  <R> R run(Operation<R> operation, Caller.Patience patience) {
    Environment environment = call.environment();
    Settings settings =
        operation instanceof Operation.WithoutSettings
            ? new Settings(environment, ConfigFile.empty(environment.dataHome()))
            : Settings.of(environment);
    settings.file().warnings().forEach(this::notice);
    return runner.run(new Caller(settings, patience, this, call.clientId()), operation);
  }

  /** Whether {@code --json} was given. */
  boolean json() {
    return json;
  }

  void json(boolean given) {
    json = given;
  }

  /** The words as one text; a lone dash stands for standard input. */
  String textOf(List<String> words) {
    try {
      return words.equals(List.of("-"))
          ? TextFiles.decode(call.in().readNBytes(4 * RequestLimits.LONGEST_TEXT + 4))
          : String.join(" ", words);
    } catch (IOException e) {
      throw new RecollectException("cannot read standard input (%s)".formatted(e.getMessage()), e);
    }
  }

  /** The text of a file that the user named; a dash is standard input. */
  String contentOf(String file) {
    try {
      return file.equals("-")
          ? TextFiles.decode(BoundedReads.bytes(call.in()))
          : TextFiles.readExactly(call.environment().resolve(file));
    } catch (IOException e) {
      throw RecollectException.cannot("read", call.environment().resolve(file), e);
    }
  }

  ZoneId zone() {
    return call.environment().zone();
  }

  /** Prints text that may hold stored words. */
  void print(String text) {
    printAsIs(SafeText.printable(text));
  }

  void printAsIs(String text) {
    clearProgress();
    call.out().append(text).append('\n');
  }

  /** Prints a file's content: exactly, unless a terminal would act on it. */
  void printContent(String text) {
    printAsIs(call.outIsTerminal() ? SafeText.printable(text) : text);
  }

  void printJson(Object value) {
    printAsIs(SafeText.printableJson(Json.MAPPER.writeValueAsString(value)));
  }

  /** Prints a result as JSON or as text. */
  <T> void report(T result, Function<T, String> asText) {
    if (json) {
      printJson(requireNonNull(result));
    } else {
      print(asText.apply(result));
    }
  }

  /** Prints a line for each row, or {@code none}. In JSON the rows stand under {@code key}. */
  <E> void list(String key, List<E> rows, String none, Function<E, String> line) {
    report(Map.of(key, rows), _ -> Table.lines(rows, none, line));
  }

  /** Prints the rows in columns, or {@code none}. In JSON they are an array. */
  <E> void table(List<E> rows, String none, Function<E, List<String>> cells) {
    report(rows, _ -> Table.of(rows, none, cells));
  }

  String minute(Instant time) {
    return Table.minute(time, zone());
  }

  void flush() {
    call.out().flush();
  }

  boolean isColourful() {
    return call.outIsTerminal() && call.environment().variable("NO_COLOR").isEmpty() && !isDumb();
  }

  HitText hitText() {
    return new HitText(
        isColourful()
            ? new HitText.Style(colour("1;36"), colour("2"), colour("1;33"))
            : HitText.Style.PLAIN);
  }

  boolean confirm(String question) {
    if (!call.inIsTerminal()) {
      throw new UsageException(
          "this cannot be undone and there is no terminal to ask on; add --yes, or --dry-run to look first");
    }
    clearProgress();
    flush();
    call.err().append(question).append(" [y/N] ").flush();
    try {
      String answer =
          BoundedReads.line(new BufferedReader(new InputStreamReader(call.in(), UTF_8)));
      return answer != null && answer.strip().matches("(?i)y(es)?");
    } catch (IOException _) {
      return false;
    }
  }

  void error(String message) {
    clearProgress();
    flush();
    call.err().append("recollect: ").append(SafeText.printable(message)).append('\n').flush();
  }

  @Override
  public synchronized void notice(String message) {
    if (said.add(message)) {
      error(message);
    }
  }

  @Override
  public synchronized void progress(WorkProgress stage) {
    if (call.errIsTerminal() && !isDumb()) {
      int filled = stage.percent() * BAR / 100;
      String line =
          stage.total() <= 0
              ? stage.name() + "…"
              : String.format(
                  Locale.ROOT,
                  "%s [%s%s] %3d%%",
                  stage.name(),
                  "█".repeat(filled),
                  "░".repeat(BAR - filled),
                  stage.percent());
      call.err()
          .append("\r")
          .append(Texts.cut(line, Math.max(20, call.columns() - 1)))
          .append("\u001b[K")
          .flush();
      barIsShown = true;
    } else if (lastLine.plus(BETWEEN_LINES).isBefore(Instant.now())) {
      error(
          stage.name().toLowerCase(Locale.ROOT)
              + (stage.total() <= 0 ? "…" : ", " + stage.percent() + "%"));
      lastLine = Instant.now();
    }
  }

  synchronized void clearProgress() {
    if (barIsShown) {
      call.err().append("\r\u001b[K").flush();
      barIsShown = false;
    }
  }

  @Override
  public boolean isCancelled() {
    return call.isCancelled();
  }

  private boolean isDumb() {
    return call.environment().variable("TERM").filter("dumb"::equals).isPresent();
  }

  private static UnaryOperator<String> colour(String code) {
    return text -> "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
