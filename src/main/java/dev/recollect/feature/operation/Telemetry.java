package dev.recollect.feature.operation;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Counts of which commands and tools are used, for the user's own eyes. It is on while its file
 * exists, and nothing sends it anywhere.
 */
public record Telemetry(Path file) {
  /** Years of use; counting stops there until it is reset. */
  private static final long LARGEST = 32 << 20;

  public record Use(String name, long calls, long failures, String last) {}

  public record Report(boolean enabled, String file, List<Use> uses) {}

  public enum Switch {
    ON,
    OFF,
    RESET
  }

  public record Request(
      @Positional("on|off|reset") @Help("Leave it out to see the counts") @Nullable Switch change)
      implements Operation<Report>, Operation.WithoutSettings {
    @Override
    public Report run(OperationContext context) {
      Telemetry telemetry = of(context.environment());
      if (change == Switch.RESET && telemetry.report().enabled()) {
        telemetry.turn(false);
        telemetry.turn(true);
      } else if (change != null) {
        telemetry.turn(change == Switch.ON);
      }
      return telemetry.report();
    }
  }

  public static Telemetry of(Environment environment) {
    return new Telemetry(environment.dataHome().resolve("telemetry.tsv"));
  }

  /** Takes a name, never an argument. */
  public void count(String name, boolean succeeded) {
    if (file.toFile().isFile() && file.toFile().length() < LARGEST) {
      try {
        Files.writeString(
            file,
            LocalDate.now(ZoneOffset.UTC)
                + "\t"
                + name
                + "\t"
                + (succeeded ? "ok" : "failed")
                + "\n",
            StandardOpenOption.APPEND);
      } catch (IOException e) {
        Logger.getLogger(Telemetry.class.getName()).log(Level.FINE, "a use was not counted", e);
      }
    }
  }

  /** Turning it off deletes the counts. */
  public void turn(boolean on) {
    try {
      if (!on) {
        Files.deleteIfExists(file);
      } else if (!Files.exists(file)) {
        TextFiles.write(file, new byte[0]);
      }
    } catch (IOException e) {
      throw RecollectException.cannot("write", file, e);
    }
  }

  public Report report() {
    Map<String, Use> uses = new TreeMap<>();
    TextFiles.readIfPresent(file)
        .lines()
        .map(line -> line.split("\t", -1))
        .filter(fields -> fields.length == 3)
        .forEach(
            fields ->
                uses.merge(
                    fields[1],
                    new Use(fields[1], 1, fields[2].equals("ok") ? 0 : 1, fields[0]),
                    (sum, one) ->
                        new Use(
                            one.name(),
                            sum.calls() + 1,
                            sum.failures() + one.failures(),
                            one.last())));

    return new Report(
        Files.exists(file),
        file.toString(),
        uses.values().stream().sorted(Comparator.comparingLong(Use::calls).reversed()).toList());
  }
}
