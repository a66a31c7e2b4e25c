package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.why.Why;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** A repository whose conversations and commits follow each other on one clock. */
abstract class WithHistory extends WithHome {
  static final String START =
      """
      def backoff():
          return initial_delay(60)


      def page_size():
          return default_page_size(50)
      """;

  private Instant clock = Instant.parse("2026-03-01T09:00:00Z");

  @BeforeEach
  void start() {
    shop.write("limits.py", START);
    commit("Add limits");
  }

  Instant later() {
    return after(Duration.ofMinutes(10));
  }

  Instant after(Duration pause) {
    clock = clock.plus(pause);
    return clock;
  }

  String commit(String message) {
    return shop.commit(message, later());
  }

  /** Runs git, and returns the hash that HEAD is then at. */
  String git(String... arguments) {
    shop.gitAt(later(), arguments);
    return shop.git("rev-parse", "HEAD");
  }

  TestConversation asked(String session) {
    return talk(session).at(later()).asks("Work on " + session);
  }

  void agentEdits(String session, String path, String old, String fresh) {
    personEdits(path, old, fresh);
    edit(asked(session), path, old, fresh).answers("Done.").save();
  }

  TestConversation edit(TestConversation talk, String path, String old, String fresh) {
    return talk.tool(
        "Edit",
        Map.of(
            "file_path",
            shop.root().resolve(path).toString(),
            "old_string",
            old,
            "new_string",
            fresh),
        "Updated",
        false);
  }

  void agentWrites(String session, String path, String text) {
    shop.write(path, text);
    asked(session).writes(path, text).answers("Done.").save();
  }

  void personEdits(String path, String old, String fresh) {
    try {
      String text = Files.readString(shop.root().resolve(path));
      assertThat(text).contains(old);
      shop.write(path, text.replace(old, fresh));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Hit.OfTurn turn(String session) {
    return turnSeenFrom(shop.root(), session);
  }

  Hit.OfTurn turnSeenFrom(Path folder, String session) {
    home.indexIn(folder);
    return (Hit.OfTurn) show(folder, session).item().details();
  }

  Lookup.Shown show(Path folder, String id) {
    return home.run(home.callerIn(folder), new Lookup.Get(id, 0));
  }

  Why.Answer why(String place) {
    home.indexIn(shop.root());
    return home.run(home.callerIn(shop.root()), new Why.Request(place, null, 10));
  }

  List<String> authors(String place) {
    return labels(why(place).turns());
  }

  static List<String> labels(List<Why.Linked> turns) {
    return turns.stream()
        .map(turn -> ((Hit.OfTurn) turn.hit().details()).session() + " " + turn.certainty().label())
        .toList();
  }
}
