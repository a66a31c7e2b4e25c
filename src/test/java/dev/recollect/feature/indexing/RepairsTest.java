package dev.recollect.feature.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.StateKey;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.operation.WorkProgress;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestServer;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RepairsTest extends WithHome {
  @Test
  void aFirstIndexDoesNotClaimToUpdateAnything() {
    KnowledgeServices services = home.knowledge(home.caller());
    services.truths().add(null, "Money is stored in cents");
    services.catchUp();
    Storage storage = services.access().storage();
    new DiskScrubber(storage).finishPendingWork();
    assertThat(storage.jobs().stage()).isEqualTo(new WorkProgress("Starting", 1, 1));
  }

  @Test
  void aRepairIsAppliedOnceForEachVersionAndKeepsIds() throws IOException {
    TestConversation talk = talk("s").asks("feed the okapi").save();
    home.index();
    Files.delete(talk.file());
    Hit before = home.stored(SourceType.AGENT_TURN).getFirst();

    apply("1", text -> text.replace("okapi", "zebra"));
    apply("1", text -> text.replace("zebra", "llama"));
    assertThat(prompts()).containsExactly("feed the zebra");
    assertThat(home.search("zebra")).extracting(Hit::id).containsExactly(before.id());

    apply("2", text -> text.replace("zebra", "llama"));
    assertThat(prompts()).containsExactly("feed the llama");
  }

  @Test
  void aProgramsTextLeavesAStoredPromptThoughItsLogIsGone() throws IOException {
    TestConversation talk = talk("s").asks("feed the okapi").answers("Fed.").save();
    home.index();
    Files.delete(talk.file());
    Storage storage = home.knowledge(home.caller()).access().storage();
    Stored stored =
        storage.archive().get(home.stored(SourceType.AGENT_TURN).getFirst().id()).orElseThrow();
    Turn turn = (Turn) stored.item();
    storage
        .archive()
        .write(
            change -> {
              change.put(
                  new Stored(
                      stored.project(),
                      turn.withWords(
                          "<system_instruction>Wrapper</system_instruction>\n" + turn.prompt(),
                          turn.remarks())));
              change.setState(new StateKey<>("program_text", String.class), "0");
            });

    home.index();

    assertThat(prompts()).containsExactly("feed the okapi");
    assertThat(home.search("okapi")).extracting(Hit::id).containsExactly(turn.id());
    assertThat(home.search("wrapper")).isEmpty();
  }

  @Test
  void theReplyToAQuestionForAPasswordIsMasked() throws IOException {
    talk("s")
        .asks("Connect to staging")
        .answers("Which password does it take?")
        .tool("AskUserQuestion", Map.of(), "Okap1Zebra9", false)
        .save();
    home.index();
    Hit.TurnContent turn =
        (Hit.TurnContent) home.stored(SourceType.AGENT_TURN).getFirst().content();
    assertThat(turn.remarks().getLast().text()).isEqualTo("«REDACTED:SECRET»");
    assertThat(home.filesHolding("Okap1Zebra9")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          What is the password of the staging database? | Okap1Zebra9   | «REDACTED:SECRET»
          Wie lautet das Kennwort?                      | Okap1Zebra9   | «REDACTED:SECRET»
          请告诉我数据库密码。                            | Okap1Zebra9   | «REDACTED:SECRET»
          Paste your API key and I will go on.          | q8Zr4mT0vX2kL | «REDACTED:SECRET»
          What is your OPENAI_API_KEY?                  | Okap1Zebra9   | «REDACTED:SECRET»
          Please paste your GitHub PAT.                 | $uperOkap1    | «REDACTED:SECRET»
          Какой у вас токен?                            | Okap.Zebra7!  | «REDACTED:SECRET»
          Which password?                               | `Okap1Zebra9` | `«REDACTED:SECRET»`
          Which commit broke the password check?        | 5afb02e1      | 5afb02e1
          Which class reads the password?               | Login2.java   | Login2.java
          The tests pass. Which key next?               | Okap1Zebra9   | Okap1Zebra9
          Which of the two clusters?                    | Okap1Zebra9   | Okap1Zebra9
          Which file reads the password?                | src/login2.py | src/login2.py
          Shall I rotate the token?                     | continue      | continue
          """)
  void aSecretSentAloneAsTheNextPromptIsMasked(String question, String reply, String stored) {
    TestConversation talk = talk("s").asks("Log in").answers(question).save();
    home.index();
    talk.asks(reply).answers("Thanks.").save();
    talk("whole").asks("Log in again").answers(question).asks(reply).save();
    home.index();
    assertThat(prompts()).containsExactlyInAnyOrder("Log in", stored, "Log in again", stored);
    assertThat(home.index(Indexer.Flag.REINDEX).turns()).isZero();
  }

  @Test
  void aSecretReplyMayBeLongOrHoldABacktick() {
    for (String secret : List.of("Okap1Zeb".repeat(32), "Okap1`Zebra9")) {
      talk("s" + secret.length()).asks("Log in").answers("Which password?").asks(secret).save();
    }
    home.index();
    assertThat(prompts()).containsOnly("Log in", "«REDACTED:SECRET»");
  }

  @Test
  void aSecretReplyIsMaskedOnASecondTryInAForkAndWhereItIsRepeated() throws IOException {
    TestConversation parent = talk("parent").asks("Log in").answers("What is the password?").save();
    home.index();
    TestConversation fork = talk("fork");
    Files.readAllLines(parent.file())
        .forEach(line -> fork.line(line.replace("\"parent\"", "\"fork\"")));
    fork.save();
    home.index();
    fork.asks("Okap1Zebra9")
        .runs("./connect.sh staging Okap1Zebra9", "denied")
        .answers("`Okap1Zebra9` was rejected. Try again?")
        .asks("```\nLlama7Yak42\n```")
        .answers("Connected.")
        .save();
    home.index();
    assertThat(prompts())
        .containsExactlyInAnyOrder("Log in", "«REDACTED:SECRET»", "```\n«REDACTED:SECRET»\n```");
    assertThat(home.filesHolding("Okap1Zebra9")).isEmpty();
    assertThat(home.filesHolding("Llama7Yak42")).isEmpty();
  }

  @Test
  void aSecretThatARepairUncoversIsMasked() {
    talk("s").asks("pass-word=Okap1Zebra9").save();
    home.index();
    apply("1", text -> text.replace("pass-word", "password"));
    assertThat(prompts()).containsExactly("password=«REDACTED:SECRET»");
  }

  @Test
  void whatOlderRulesLetThroughIsMaskedAndErased() throws IOException {
    TestConversation talk =
        talk("s")
            .asks("Passwort: Okap1Zebra9")
            .runs("printenv DB_PASSWORD", "Llama7Yak42")
            .answers("And the passphrase?")
            .asks("Tap1rGnu88")
            .titled("密码是Okap1Zebra9")
            .save();
    home.index(Indexer.Flag.NO_REDACT);
    Files.delete(talk.file());
    Hit before = home.stored(SourceType.AGENT_TURN).getFirst();
    assertThat(home.filesHolding("Llama7Yak42")).isNotEmpty();
    Storage storage = home.knowledge(home.caller()).access().storage();
    storage.archive().write(change -> change.setState(new StateKey<>("masker", String.class), "2"));

    home.index();

    assertThat(prompts()).containsExactly("Passwort: «REDACTED:SECRET»", "«REDACTED:SECRET»");
    assertThat(home.filesHolding("Tap1rGnu88")).isEmpty();
    assertThat(home.search("Passwort")).extracting(Hit::id).containsExactly(before.id());
    assertThat(home.filesHolding("Okap1Zebra9")).isEmpty();
    assertThat(home.filesHolding("Llama7Yak42")).isEmpty();
  }

  @Test
  void aTeamServerMasksAgainWhenItStarts(@TempDir Path scratch) throws IOException {
    try (TestServer server = new TestServer(scratch)) {
      McpHttp ann = server.member("ann", "red");
      String id = ann.remember("The login fails with PLACE", "project");
      server.close();
      server.withArchive(
          archive -> {
            Stored old = archive.get(SolvedIssue.idOf("", id)).orElseThrow();
            Item clear = old.item().mapText(text -> text.replace("PLACE", "Passwort: Okap1Zebra9"));
            archive.write(
                change -> {
                  change.put(new Stored(old.project(), clear));
                  change.setState(new StateKey<>("masker", String.class), "2");
                });
            return true;
          });
      assertThat(server.home().filesHolding("Okap1Zebra9")).isNotEmpty();
      server.port();
      assertThat(ann.recall("login fails")).containsExactly(id);
      assertThat(server.home().filesHolding("Okap1Zebra9")).isEmpty();
    }
  }

  private void apply(String version, UnaryOperator<String> change) {
    Storage storage = home.knowledge(home.caller()).access().storage();
    UnaryOperator<Turn> mend = turn -> turn.mapText(change);
    new Repairs(storage).applyDue(List.of(Repair.ofTurns("animals", version, mend)));
  }

  @Test
  void workThatWasFiledByItsFolderMovesToItsRepository() throws IOException {
    TestConversation talk =
        new TestConversation(home.path(), "s", home.path())
            .asks("Which okapi?")
            .asks("That one")
            .save();
    home.index();
    Files.delete(talk.file());
    Storage storage = home.knowledge(home.caller()).access().storage();
    List<ItemId> ids = home.stored(SourceType.AGENT_TURN).stream().map(Hit::id).toList();
    Stored last = storage.archive().get(ids.getLast()).orElseThrow();
    Turn editing =
        ((Turn) last.item())
            .withSteps(List.of(new Step.Edit("shop/okapi.py", List.of(1), List.of())));
    storage
        .archive()
        .write(
            transaction -> {
              transaction.put(new Stored(last.project(), editing));
              transaction.setState(new StateKey<>("placement", String.class), "0");
            });
    home.index();
    List<Hit> turns = home.stored(SourceType.AGENT_TURN);
    assertThat(turns).extracting(Hit::id).isEqualTo(ids);
    assertThat(turns).extracting(Hit::repo).containsOnly("shop");
    assertThat(((Hit.TurnContent) turns.getLast().content()).files()).containsExactly("okapi.py");
  }
}
