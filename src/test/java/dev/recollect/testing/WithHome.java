package dev.recollect.testing;

import dev.recollect.base.model.SourceType;
import dev.recollect.feature.search.hit.Hit;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with a data home, and a repository called shop in it. */
public abstract class WithHome {
  protected TestHome home;
  protected TestRepo shop;

  @BeforeEach
  void makeHome(@TempDir Path scratch) {
    home = new TestHome(scratch);
    shop = TestRepo.at(home.path().resolve("shop"));
  }

  @AfterEach
  void closeHome() {
    home.close();
  }

  protected TestConversation talk(String session) {
    return new TestConversation(home.path(), session, shop.root());
  }

  protected List<String> prompts() {
    return home.stored(SourceType.AGENT_TURN).stream()
        .map(hit -> ((Hit.TurnContent) hit.content()).prompt())
        .toList();
  }

  protected static List<String> sessions(List<Hit> hits) {
    return hits.stream()
        .map(Hit::details)
        .filter(Hit.OfTurn.class::isInstance)
        .map(turn -> ((Hit.OfTurn) turn).session())
        .toList();
  }

  protected static List<String> paths(List<Hit> hits) {
    return hits.stream()
        .map(Hit::details)
        .filter(Hit.OfCode.class::isInstance)
        .map(code -> ((Hit.OfCode) code).path())
        .toList();
  }
}
