package dev.recollect.feature.setup;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.indexing.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** What {@code doctor} says of the work that nobody waits for. */
final class BackgroundChecks {
  private static final String NAME = "background";

  /** A failure that has been overcome is still worth knowing of for this long. */
  private static final Duration RECENT = Duration.ofHours(1);

  private BackgroundChecks() {}

  static List<Doctor.Check> of(Storage storage) {
    Instant recently = Instant.now().minus(RECENT);
    List<Doctor.Check> checks =
        Stream.concat(
                Stream.of(storage.background(), Background.PROCESS)
                    .flatMap(owner -> owner.failures().stream())
                    .filter(failure -> !failure.recovered() || failure.time().isAfter(recently))
                    .map(BackgroundChecks::describe),
                storage.chunker().unavailable().stream().map(BackgroundChecks::missingGrammar))
            .toList();
    return checks.isEmpty() ? List.of(Doctor.Check.ok(NAME, "nothing has failed")) : checks;
  }

  private static Doctor.Check describe(Background.Failure failure) {
    BackgroundJob job = failure.job();
    return new Doctor.Check(
        NAME,
        job.isEssential() && !failure.recovered() ? Doctor.Health.FAILED : Doctor.Health.WARNING,
        "%s failed %s%s: %s"
            .formatted(
                job.description(),
                Texts.count(failure.count(), "time"),
                failure.recovered() ? ", and has worked since" : "",
                Texts.cut(Texts.oneLine(failure.reason()), 300)),
        job.remedy());
  }

  private static Doctor.Check missingGrammar(String language) {
    return new Doctor.Check(
        NAME,
        Doctor.Health.WARNING,
        "the %s grammar could not be loaded, so its files are split by lines".formatted(language),
        "check that programs may run from Recollect's cache folder, then run `recollect daemon stop`");
  }
}
