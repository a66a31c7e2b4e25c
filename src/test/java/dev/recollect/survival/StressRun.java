package dev.recollect.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How long the survival tests go on, and from which seed. The defaults are quick; see
 * docs/contributing.md.
 */
final class StressRun {
  static final long SEED = Long.getLong("recollect.test.seed", 1);
  static final int ROUNDS = Integer.getInteger("recollect.test.rounds", 3);
  static final Duration SOAK = Duration.ofSeconds(Long.getLong("recollect.test.soak", 8));
  static final long LOG_BYTES = Long.getLong("recollect.test.log.mb", 30) << 20;

  private StressRun() {}

  /** A word that no other text has. */
  static String word(Random random) {
    return random
        .ints(10, 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  /** A sentence too unlike any other to be taken for its duplicate. */
  static String sentence(Random random) {
    return Stream.generate(() -> word(random)).limit(5).collect(Collectors.joining(" "));
  }

  static void pauseUpTo(Duration longest, Random random) {
    LockSupport.parkNanos(random.nextLong(longest.toNanos()));
  }

  /** Asserts a failure of one or two lines that say all of this. */
  static void assertExplained(Product.Outcome outcome, String... parts) {
    assertThat(outcome.code()).as(outcome.toString()).isBetween(1, 2);
    assertThat(outcome.err()).contains(parts).doesNotContain("unexpected", "\tat ");
    assertThat(outcome.err().lines()).as(outcome.err()).hasSizeBetween(1, 2);
  }

  static List<String> prompts(Product user) {
    return user.run("export", "--type", "agent_turn")
        .lines()
        .map(line -> Json.MAPPER.readTree(line).path("prompt").asString())
        .toList();
  }

  static List<String> findings(Product user) {
    return user.json("finding", "list", "--project", "global", "--history")
        .findValuesAsString("text");
  }
}
