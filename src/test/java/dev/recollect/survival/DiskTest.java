package dev.recollect.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A data home on a real file system that is full, or mounted read-only. */
final class DiskTest {
  private final Random random = new Random(StressRun.SEED);
  private Namespace machine;
  private Product user;

  @BeforeEach
  void fillHome(@TempDir Path scratch) throws IOException {
    machine = new Namespace(scratch);
    user = machine.user;
    machine.sh("mkdir .recollect && mount -t tmpfs -o size=32m,mode=700 none .recollect");
    new TestConversation(user.home(), "early", user.home())
        .asks("mend the walrus")
        .answers("Done.")
        .save();
    user.run("index");
    user.run("finding", "add", "-p", "global", "Narwhals need cold water");
    user.run("search", "narwhals");
  }

  @AfterEach
  void stop() {
    if (machine != null) {
      machine.close();
    }
  }

  private void fillDisk(int spare) {
    machine.sh(
        "cd .recollect; rm -f filler; cat /dev/zero >filler 2>/dev/null || truncate -s -"
            + spare
            + " filler");
  }

  @Test
  void fullDiskLosesNothingAndPassesWithoutARestart() {
    List<String> asked = new ArrayList<>();
    for (int round = 0; round < StressRun.ROUNDS; round++) {
      fillDisk(round == 0 ? 0 : random.nextInt(400_000));
      TestConversation talk = new TestConversation(user.home(), "late-" + round, user.home());
      for (int turn = 0; turn < 200; turn++) {
        asked.add(StressRun.sentence(random));
        talk.asks(asked.getLast())
            .answers(
                Stream.generate(() -> StressRun.word(random))
                    .limit(200)
                    .collect(Collectors.joining(" ")));
      }
      talk.save();
      StressRun.assertExplained(user.call("index", "--source", "agent"), "space");
      assertThat(user.run("search", "walrus")).contains("mend the walrus");
      machine.sh("rm .recollect/filler");
      user.run("index", "--source", "agent");
      assertThat(user.run("search", asked.getLast())).contains(asked.getLast());
      assertThat(StressRun.prompts(user)).containsAll(asked);
      asked.clear();
      // This frees the space for the next round.
      user.run("forget", "--session", "late-" + round, "--yes");
    }
    fillDisk(0);
    StressRun.assertExplained(
        user.call("finding", "add", "-p", "global", "Otters hold hands"), "space");
    StressRun.assertExplained(user.call("config", "set", "work_penalty", "3"), "space");
    StressRun.assertExplained(user.call("backup", ".recollect/all.tar.gz"), "space");
    user.run("daemon", "stop");
    assertThat(user.run("search", "walrus"))
        .as("a start on a full disk")
        .contains("mend the walrus");
    machine.sh("rm .recollect/filler");
    user.run("finding", "add", "-p", "global", "Otters hold hands");
    assertThat(StressRun.findings(user))
        .containsExactlyInAnyOrder("Narwhals need cold water", "Otters hold hands");
  }

  @Test
  void indexThatRanOutOfSpaceRecoversWithoutARestart() {
    machine.sh(
        "mkdir elsewhere && mount -t tmpfs -o size=4m none elsewhere && cp .recollect/index/* elsewhere");
    user.run("daemon", "stop");
    machine.sh(
        "mount --bind elsewhere .recollect/index; cat /dev/zero >elsewhere/filler 2>/dev/null || :");
    new TestConversation(user.home(), "late", user.home())
        .asks("feed the otter")
        .answers("Done.")
        .save();
    StressRun.assertExplained(user.call("index", "--source", "agent"), "space");
    machine.sh("rm elsewhere/filler");
    assertThat(user.run("search", "otter walrus")).contains("feed the otter", "mend the walrus");
  }

  @Test
  void readOnlyHomeIsSearchedAndBackedUpButNotWritten() {
    user.run("daemon", "stop");
    machine.sh("mount -o remount,bind,ro .recollect");
    assertThat(user.run("search", "walrus narwhals")).contains("mend the walrus", "cold water");
    StressRun.assertExplained(
        user.call("finding", "add", "-p", "global", "Otters hold hands"), "not writable");
    assertThat(user.run("backup", "all.tar.gz")).startsWith("Backed up");
    Product.Outcome hook =
        user.callIn(
            user.home(), "{\"session_id\":\"s\",\"prompt\":\"mend the walrus\"}", "hook", "prompt");
    assertThat(hook.code()).isZero();
    assertThat(hook.err()).isEmpty();
  }
}
