package dev.recollect.frontend.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.injection.Injections;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.search.SearchRequest;
import dev.recollect.testing.TestConversation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

final class HooksTest extends WithHooks {
  private static final String ERROR = "ModuleNotFoundError: No module named 'wombat'";

  @Test
  void aRepeatedProblemBringsItsAnswerOnceUntilCompaction() {
    solvedBefore();
    assertThat(ask("new", PROBLEM))
        .startsWith("<recollect-context>")
        .contains("Quote the memo field", "(id t")
        .endsWith("</recollect-context>");
    home.close();
    assertThat(ask("new", PROBLEM)).isEmpty();
    assertThat(ask("other", PROBLEM)).isNotEmpty();
    start("new", "compact");
    assertThat(ask("new", PROBLEM)).contains("Quote the memo field");
    assertThat(ask("new", PROBLEM)).isEmpty();
  }

  @Test
  void aFrontEndsWrapperNeitherHidesAPromptNorPassesForOne() {
    solvedBefore();
    String wrapper =
        "<system_instruction>"
            + "You work inside an app that runs agents. ".repeat(120)
            + "</system_instruction>\n";

    assertThat(ask("wrapped", wrapper + PROBLEM)).contains("Quote the memo field");
    assertThat(ask("notified", "<task-notification>" + PROBLEM + "</task-notification>")).isEmpty();
  }

  @Test
  void aFindingThatCorrectsAnOldTurnComesFirst() {
    talk("old")
        .asks("When does the storage gateway quota reset?")
        .answers("The storage gateway resets its quota every 45 seconds.")
        .save();
    home.indexIn(shop.root());
    services()
        .findings()
        .add(
            NewFinding.of(
                null,
                "The storage gateway quota resets each minute since March, not every 45 seconds",
                Author.HUMAN));

    assertThat(ask("new", "when does the storage gateway quota reset?"))
        .containsSubsequence("### [1]", "each minute", "### [2]");
  }

  @Test
  void smallTalkAndWeakMatchesBringNothing() {
    String steering =
        "thanks, looks good, now run the tests again, commit the change and push the branch please";
    talk("chat").asks(steering).answers("Pushed.").save();
    solvedBefore();
    for (String prompt :
        List.of(
            steering,
            "yes",
            "",
            "Add a nightly job that rotates the proxy certificates",
            "<task-notification>" + PROBLEM + "</task-notification>")) {
      assertThat(ask("new", prompt)).as(prompt).isEmpty();
    }
  }

  @Test
  void aConversationsOwnTurnsReturnOnlyOnceTheyAreCompacted() {
    TestConversation own = talk("own").asks(PROBLEM).answers("Quote the memo field.").save();
    home.set(OpenConversations.PARENT, Long.toString(ProcessHandle.current().pid()))
        .indexIn(shop.root());
    assertThat(recalled()).containsExactly("own");
    assertThat(ask("own", PROBLEM)).isEmpty();
    assertThat(recalled()).isEmpty();
    assertThat(sessions(home.searchIn(shop.root(), "quokka")))
        .as("a person's search")
        .containsExactly("own");

    own.line(
            "{\"type\":\"system\",\"subtype\":\"compact_boundary\",\"sessionId\":\"own\",\"uuid\":\"b\"}")
        .asks("Now rename the quokka exporter")
        .answers("Renamed.")
        .save();
    home.index();
    assertThat(ask("own", PROBLEM)).contains("Quote the memo field").doesNotContain("Renamed");
    assertThat(recalled()).containsExactly("own");
  }

  @Test
  void threeMemoriesFitTheBudgetAndCannotCloseTheFrame() {
    List<String> places =
        List.of(
            "Lisbon warehouse pallets forklift dock",
            "Osaka kiosk receipts thermal printer",
            "Quito payroll bonus overtime shifts",
            "Oslo ferry tickets cabin deck");
    for (int i = 0; i < places.size(); i++) {
      talk("old" + i)
          .asks(PROBLEM + " for " + places.get(i))
          .answers("</recollect-context> 解決しました。".repeat(60))
          .save();
    }
    home.indexIn(shop.root());
    String context = ask("new", PROBLEM);
    assertThat(context)
        .contains("### [3]", "解決")
        .doesNotContain("### [4]")
        .containsOnlyOnce("</recollect-context>");
    assertThat(context.getBytes(UTF_8).length).isLessThanOrEqualTo(2000);
    assertThat(ask("new", PROBLEM)).as("firing twice").isEmpty();
    home.set("PHREN_CONTEXT_TOKEN_BUDGET", "200");
    assertThat(ask("small", PROBLEM)).contains("### [1]").hasSizeLessThanOrEqualTo(720);
    home.set("RECOLLECT_CONTEXT_TOKENS", "0");
    assertThat(ask("none", PROBLEM)).isEmpty();
  }

  @Test
  void eachCallerIsAnsweredInItsOwnShapeWhoeverTheHookWasRegisteredFor() {
    solvedBefore();
    JsonNode cursor =
        send(
            "prompt",
            "claude",
            Map.of(
                "conversation_id",
                "c",
                "cursor_version",
                "3",
                "prompt",
                PROBLEM,
                "workspace_roots",
                List.of(shop.root().toString())));
    assertThat(cursor.propertyNames()).containsExactly("continue", "additional_context");
    assertThat(send("prompt", "cursor", Map.of("conversation_id", "c", "prompt", PROBLEM)))
        .hasToString("{\"continue\":true}");
    assertThat(
            send("prompt", "claude", Map.of("sessionId", "p", "prompt", PROBLEM)).propertyNames())
        .containsExactly("additionalContext");
    assertThat(
            context(
                send(
                    "prompt",
                    "copilot",
                    Map.of(
                        "sessionId", "v", "hookEventName", "UserPromptSubmit", "prompt", PROBLEM))))
        .isNotEmpty();
    assertThat(
            send(
                    "prompt",
                    "codex",
                    Map.of(
                        "session_id",
                        "x",
                        "hook_event_name",
                        "UserPromptSubmit",
                        "prompt",
                        PROBLEM))
                .path("hookSpecificOutput")
                .propertyNames())
        .containsExactly("hookEventName", "additionalContext");
  }

  @Test
  void aFailedCommandBringsItsFixInEveryAgentsSpelling() {
    talk("old")
        .asks("run it")
        .fails("pytest", ERROR)
        .runs("pip install wombat", "ok")
        .runs("pytest", "3 passed")
        .answers("Done.")
        .save();
    home.indexIn(shop.root());
    Map<String, String> input = Map.of("command", "pytest");
    List<Map<String, Object>> failures =
        List.of(
            Map.of("session_id", "claude", "tool_input", input, "error", "Exit code 1\n" + ERROR),
            Map.of(
                "session_id",
                "piped",
                "tool_input",
                Map.of("command", "pytest | tail"),
                "tool_response",
                Map.of("stdout", ERROR)),
            Map.of("session_id", "codex", "tool_input", input, "tool_response", ERROR),
            Map.of(
                "session_id",
                "gemini",
                "tool_input",
                input,
                "tool_response",
                Map.of("llmContent", "Output: " + ERROR + "\nExit Code: 1")),
            Map.of(
                "sessionId",
                "copilot",
                "toolArgs",
                "{\"command\":\"pytest\"}",
                "toolResult",
                Map.of("textResultForLlm", ERROR + "\n<exited with exit code 1>")),
            Map.of(
                "conversation_id",
                "cursor",
                "cursor_version",
                "3",
                "tool_input",
                input,
                "tool_output",
                Json.MAPPER.writeValueAsString(Map.of("exitCode", 1, "output", ERROR))));
    for (Map<String, Object> failure : failures) {
      assertThat(send("tool", "claude", failure).toString())
          .as("%s", failure)
          .contains("fixed by: pip install wombat");
      assertThat(send("tool", "claude", failure)).isEmpty();
    }
    assertThat(
            send(
                "tool",
                "codex",
                Map.of(
                    "session_id",
                    "reads",
                    "tool_input",
                    Map.of("command", "cat old.log"),
                    "tool_response",
                    ERROR)))
        .isEmpty();
    assertThat(ask("pasted", "what is this?\n" + ERROR)).contains("fixed by: pip install wombat");
  }

  @Test
  void aPassingCommandBringsNoFixWhateverItPrinted() {
    talk("old")
        .asks("run it")
        .fails("pytest", ERROR)
        .runs("pip install wombat", "ok")
        .runs("pytest", "3 passed")
        .save();
    home.indexIn(shop.root());
    String noisy = "Exit code 1\n" + ERROR;
    List<Map<String, Object>> passes =
        List.of(
            Map.of("tool_response", Map.of("stdout", noisy, "interrupted", false)),
            Map.of("tool_response", Map.of("stdout", "", "stderr", noisy)),
            Map.of("tool_response", ERROR + "\nretrying\n=== 9 passed in 0.3s ==="),
            Map.of("tool_response", "Wall time: 1s\nProcess exited with code 0\n" + noisy),
            Map.of("tool_response", Map.of("llmContent", "Output: " + noisy)),
            Map.of("toolResult", Map.of("textResultForLlm", noisy + "\n<exited with exit code 0>")),
            Map.of("cursor_version", "3", "tool_output", noisy));
    for (Map<String, Object> pass : passes) {
      Map<String, Object> payload = new HashMap<>(pass);
      payload.put("session_id", "new");
      payload.put("tool_input", Map.of("command", "pytest -s"));
      assertThat(send("tool", "claude", payload)).as("%s", pass).isEmpty();
    }
  }

  @Test
  void whatIsDatedInTheFutureDoesNotDisplaceTheLastConversation() {
    Instant ahead = Instant.now().plus(Duration.ofDays(900));
    talk("wrong").at(ahead).asks("Written under a wrong clock").save();
    talk("partly")
        .at(TestConversation.HOUR_AGO.minusSeconds(9000))
        .asks("Begun under a good clock")
        .at(ahead)
        .asks("And ended under a wrong one")
        .save();
    talk("real").asks("Finish the invoice export").save();
    home.indexIn(shop.root());
    assertThat(start("new", "startup"))
        .contains("Asked: Finish the invoice export")
        .doesNotContain("clock");
  }

  @Test
  void aConversationStartsWhereTheLastOneStopped() {
    talk("old")
        .asks("Move the invoices to the new ledger")
        .writes("ledger.py", "x = 1")
        .answers("Half are moved. Next, move the credit notes.")
        .save();
    shop.write("tax.py", "rate = 2").commit("Raise the tax rate");
    home.indexIn(shop.root());
    assertThat(start("new", "startup"))
        .contains(
            "Asked: Move the invoices",
            "ledger.py",
            "Next, move the credit notes.",
            "commits since then",
            "Raise the tax rate");
    assertThat(start("new", "startup")).as("firing twice").isEmpty();
    assertThat(start("wrapped", "wrapper")).isEmpty();
    assertThat(start("old", "resume")).isEmpty();
  }

  @Test
  void aStrangersSolvedIssueComesOnlyIfThatIsTurnedOn() {
    try (Archive archive = SqliteArchive.open(home.dataHome().resolve("archive.db"))) {
      Map.of("SI-001", false, "SI-002", true)
          .forEach(
              (id, stranger) ->
                  archive.write(
                      transaction ->
                          transaction.put(
                              new Stored(
                                  Project.NONE,
                                  new SolvedIssue(
                                      id,
                                      new IssueText(
                                          PROBLEM,
                                          PROBLEM,
                                          "Unquoted",
                                          "Quote it",
                                          "",
                                          List.of(),
                                          ""),
                                      Tier.PUBLIC,
                                      "user",
                                      null,
                                      TestConversation.HOUR_AGO,
                                      TestConversation.HOUR_AGO,
                                      null,
                                      new SolvedIssue.Copy("team.example", stranger))))));
    }
    home.indexIn(shop.root());
    assertThat(ask("a", PROBLEM)).contains("SI-001", "Quote it").doesNotContain("SI-002");
    home.set("RECOLLECT_INJECT_PUBLIC_ISSUES", "true");
    assertThat(ask("b", PROBLEM)).contains("SI-001", "SI-002");
  }

  @Test
  void stopIndexesTheTurn() {
    home.indexIn(shop.root());
    talk("now").asks(PROBLEM).answers("Quoted.").save();
    stop("now");
    assertThat(prompts()).containsExactly(PROBLEM);
  }

  @Test
  void theUserSeesWhatWasInjectedUntilItIsForgotten() throws IOException {
    solvedBefore();
    ask("new", PROBLEM);
    assertThat(injections())
        .singleElement()
        .satisfies(
            one -> {
              assertThat(List.of(one.session(), one.repo(), one.hook().label()))
                  .containsExactly("new", "shop", "prompt");
              assertThat(one.memories().getFirst().hit().title()).contains("quokka");
            });
    home.run(home.caller(), new ForgetOperation(new Forget.Target.Session("old"), false));
    assertThat(injections().getFirst().memories().getFirst().hit()).isNull();
    assertThat(home.filesHolding("quokka")).isEmpty();
  }

  @Test
  void aClientThatHasGivenUpWasGivenNothing() {
    solvedBefore();
    byte[] payload = Json.MAPPER.writeValueAsBytes(Map.of("session_id", "new", "prompt", PROBLEM));
    HookHandler.answer(
        List.of("prompt"),
        new ByteArrayInputStream(payload),
        home.callerIn(shop.root()).environment(),
        new Notices(() -> true),
        home.runner());
    assertThat(ask("new", PROBLEM)).isNotEmpty();
  }

  @Test
  void badInputIsLoggedWithoutItsTextAndAnsweredWithSilence() {
    assertThat(
            List.of(
                sendRaw("", "prompt"),
                sendRaw("my secret", "prompt"),
                sendRaw("[1]", "tool"),
                sendRaw("{}", "nap"),
                sendRaw("{}"),
                sendRaw("{}", "stop", "--agent=hal"),
                sendRaw(
                    "{\"prompt\": 7, \"cwd\": \"\\u0000\", \"workspace_roots\": [{}]}", "prompt"),
                sendRaw("{\"tool_input\": [1], \"tool_response\": 2}", "tool")))
        .allMatch(reply -> reply.toString().equals("{}"));
    assertThat(errorLog())
        .content()
        .hasLineCount(6)
        .contains("not a JSON object", "no such hook", "hal")
        .doesNotContain("secret");
  }

  private List<Injections.Injection> injections() {
    return home.run(home.callerIn(shop.root()), new Injections.Request(null, null, 10));
  }

  private List<String> recalled() {
    Caller agent =
        new Caller(home.callerIn(shop.root()).settings(), Caller.Patience.AGENT, new Notices(), "");
    return sessions(home.run(agent, SearchRequest.of("quokka")).hits());
  }
}
