package dev.recollect.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.knowledge.Desk;
import dev.recollect.operation.Stage;
import dev.recollect.testing.WithHome;
import org.junit.jupiter.api.Test;

final class ErasureTest extends WithHome {
  @Test
  void aFirstIndexDoesNotClaimToMaskAgain() {
    Desk desk = home.services().knowledge.desk(home.caller());
    desk.truths().add(null, "Money is stored in cents");
    desk.catchUp();
    Memory memory = desk.view().memory();
    new Erasure(memory).finishPendingWork();
    assertThat(memory.jobs().stage()).isEqualTo(new Stage("Starting", 1, 1));
  }
}
