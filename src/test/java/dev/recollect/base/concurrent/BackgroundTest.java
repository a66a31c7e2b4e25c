package dev.recollect.base.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

final class BackgroundTest {
  private final Background background = new Background();

  @Test
  void aFailureIsKeptAndLaterWorkStillRuns() {
    try (Worker worker = background.worker(BackgroundJob.INDEX)) {
      worker.execute(
          () -> {
            throw new RecollectException("the disk is full");
          });
      worker.call(() -> true).join();
      assertThat(background.failures())
          .singleElement()
          .matches(failure -> failure.reason().equals("the disk is full") && !failure.recovered());
      worker.execute(() -> {});
    }
    assertThat(background.failures())
        .singleElement()
        .matches(failure -> failure.recovered() && failure.count() == 1);
  }

  @Test
  void repeatedWorkOutlivesAnErrorWhoseMessageIsNotShown() throws InterruptedException {
    CountDownLatch rounds = new CountDownLatch(3);
    try (Worker worker = background.worker(BackgroundJob.TEAM_SYNC)) {
      worker.repeat(
          Duration.ZERO,
          Duration.ofMillis(1),
          () -> {
            rounds.countDown();
            throw new AssertionError("a user's secret");
          });
      rounds.await();
    }
    assertThat(background.failures().getFirst().count()).isGreaterThanOrEqualTo(3);
    assertThat(background.failures().getFirst().reason())
        .isEqualTo("unexpected AssertionError, which the log describes");
  }

  @Test
  void workThatCaughtItsFailureHasNotRecovered() {
    background.run(
        BackgroundJob.LINKING,
        () -> background.failed(BackgroundJob.LINKING, new IOException("gone")));
    assertThat(background.failures()).singleElement().matches(failure -> !failure.recovered());
  }

  @Test
  void aFailureThatItsCallerWaitsForIsTheCallersAlone() {
    try (Worker worker = background.worker(BackgroundJob.CATCH_UP)) {
      assertThatThrownBy(
              () ->
                  Futures.join(
                      worker.call(
                          () -> {
                            throw new UsageException("no such project");
                          })))
          .hasMessage("no such project");
    }
    assertThat(background.failures()).isEmpty();
  }
}
