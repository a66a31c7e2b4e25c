package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.RecordedLogs.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads the recorded chat, and chats that are written here after VS Code's source. */
final class VsCodeReaderTest {
  @TempDir Path home;

  private Logs.Read read(String name, String text) throws IOException {
    return Logs.read(Agent.VSCODE, Logs.write(home.resolve("chatSessions").resolve(name), text));
  }

  private static String chat(String... requests) {
    return "{\"sessionId\":\"s\",\"creationDate\":1767607200000,\"requests\":[%s]}"
        .formatted(String.join(",", requests));
  }

  private static String request(String prompt, String parts) {
    return "{\"requestId\":\"request_%s\",\"message\":{\"text\":\"%s\"},\"response\":[%s]}"
        .formatted(Logs.uuid(prompt), prompt, parts);
  }

  private static String journalOf(String chat) {
    return "{\"kind\":0,\"v\":" + chat + "}";
  }

  private Turn turnOf(String parts) throws IOException {
    Logs.Read read = read("s.jsonl", Logs.lines(journalOf(chat(request("Go", parts)))));
    assertThat(read.result().skipped()).isEmpty();
    return read.only();
  }

  @Test
  void theRecordedChatIsRead() throws Exception {
    Path log = RecordedLogs.install(Agent.VSCODE, home);
    assertThat(RecordedLogs.found(Agent.VSCODE, home)).containsExactly(log);

    Logs.Read read = Logs.read(Agent.VSCODE, log);

    assertThat(read.result().skipped()).isEmpty();
    Turn turn = read.turns().getFirst();
    assertThat(turn.answer())
        .isEqualTo("I will run the build.\n\nThe price lacks a currency.\n\nThe build passes now.");
    // The chat does not show the edit that failed.
    assertThat(steps(turn))
        .containsExactly(
            "FAILED 2: sh build.sh",
            "edit price.txt +1 -1",
            "edit notes.txt +1 -0",
            "PASSED 0: sh build.sh && git commit -am 'Give the price a currency'");
    assertThat(turn.errors().getFirst().strip()).isEqualTo("error: no currency");
    assertThat(turn.commitsMade())
        .singleElement()
        .matches(made -> made.hash() != null && made.subject().equals("Give the price a currency"));
    assertThat(turn.place().cwd()).isEqualTo("/work/shop");
    assertThat(turn.time()).isBetween("2026-12-01T00:00:00Z", "2027-01-01T00:00:00Z");
  }

  @Test
  void theRecordedChatNamesItsFolderWhereNoWorkspaceDoes() throws IOException {
    assertThat(read("s.jsonl", RecordedLogs.text("vscode.jsonl")).turns())
        .extracting(turn -> turn.place().cwd())
        .containsExactly("/work/shop", "/work/shop");
  }

  @Test
  void aChatOfAnEarlierBuildKeepsItsTurnsWhenItBecomesAJournal() throws IOException {
    String chat =
        chat(
            request("Hi", "{\"value\":\"Hello.\"}"),
            "{\"requestId\":\"2\",\"message\":\"Bye\",\"response\":[\"Goodbye.\"]}");

    List<Turn> turns = read("s.json", chat).turns();

    assertThat(turns).extracting(Turn::prompt).containsExactly("Hi", "Bye");
    assertThat(turns).extracting(Turn::answer).containsExactly("Hello.", "Goodbye.");
    assertThat(turns.getFirst().time()).isEqualTo("2026-01-05T10:00:00Z");
    assertThat(read("s.jsonl", Logs.lines(journalOf(chat))).turns())
        .extracting(Turn::id)
        .containsExactlyElementsOf(turns.stream().map(Turn::id).toList());
  }

  @Test
  void aJournalSetsAppendsCutsAndDeletes() throws IOException {
    Logs.Read read =
        read(
            "s.jsonl",
            Logs.lines(
                    journalOf(chat(request("Hi", "{\"value\":\"Hello, \"},{\"value\":\"wor\"}"))))
                + """
                {"kind":2,"k":["requests",0,"response"],"i":1,"v":[{"value":"world."}]}
                {"kind":1,"k":["requests",0,"result"],"v":{"errorDetails":{"message":"Try again"}}}
                {"kind":3,"k":["requests",0,"result"]}
                {"kind":2,"k":["requests"],"v":[{"message":{"text":"Bye"},"response":[{"value":"No"}]}]}
                {"kind":2,"k":["requests",1,"response"],"i":0}
                {"kind":2,"k":["requests",1,"response"],"v":[{"value":"Goodbye."}]}
                {"kind":1,"k":["customTitle"],"v":"Greetings"}
                {"kind":1,"k":["inputState","inputText"],"v":"Never sent"}
                {"kind":1,"k":["requests",7,"message"],"v":{"text":"No such request"}}
                """);

    assertThat(read.turns()).extracting(Turn::prompt).containsExactly("Hi", "Bye");
    assertThat(read.turns()).extracting(Turn::answer).containsExactly("Hello, world.", "Goodbye.");
    assertThat(read.turns()).flatExtracting(Turn::steps).isEmpty();
    assertThat(read.result().titles()).containsExactly(new SessionTitle("s", "Greetings"));
    assertThat(read.result().skipped()).isEmpty();
  }

  @Test
  void linksStayInTheirSentenceAndEditsLeaveNoEmptyBlock() throws IOException {
    Turn turn =
        turnOf(
            """
            {"value":"I changed "},{"kind":"inlineReference","inlineReference":{"path":"/p/a.txt"}},
            {"value":" for "},{"kind":"inlineReference","inlineReference":{"name":"total"}},
            {"value":".\\n```\\n"},{"kind":"codeblockUri"},
            {"kind":"textEditGroup","uri":{"path":"/c:/p/a.txt"},
             "edits":[[{"text":"price = 11\\ntax = 2"}],[{"text":" + shipping\\ntotal = 13","range":{"startColumn":9}}],[]]},
            {"value":"\\n```\\n"},{"kind":"markdownContent","content":{"value":"Done."}},
            {"kind":"externalEdit","uri":{"path":"/p/b.txt"}},
            {"kind":"workspaceEdit","edits":[{"oldResource":{"path":"/p/c.txt"}}]}
            """);

    assertThat(turn.answer()).isEqualTo("I changed `a.txt` for `total`.\n\nDone.");
    assertThat(steps(turn))
        .containsExactly("edit a.txt +3 -0", "edit b.txt +0 -0", "edit c.txt +0 -0");
    assertThat(((Step.Edit) turn.steps().getFirst()).path()).isEqualTo("c:/p/a.txt");
  }

  @Test
  void theModelsCallTellsWhichLinesAnEditChanged() throws IOException {
    Map<String, ?> replacements =
        Map.of(
            "replacements",
            List.of(
                Map.of(
                    "filePath",
                    "C:\\p\\a.txt",
                    "oldString",
                    "price = 10",
                    "newString",
                    "price = 11"),
                Map.of(
                    "filePath",
                    "C:\\p\\failed.txt",
                    "oldString",
                    "tax = 1",
                    "newString",
                    "tax = 2")));
    Map<String, ?> patch =
        Map.of(
            "input", "*** Begin Patch\n*** Update File: /p/b.txt\n@@\n-total = 12\n*** End Patch");
    String request =
        """
        {"message":{"text":"Go"},"response":[
          {"kind":"toolInvocationSerialized","toolCallId":"a"},
          {"kind":"textEditGroup","uri":{"path":"/c:/p/a.txt"},"edits":[[{"text":"1"}]]},
          {"kind":"toolInvocationSerialized","toolCallId":"b"},
          {"kind":"textEditGroup","uri":{"path":"/p/b.txt"},"edits":[[{"text":""}]]}],
         "result":{"metadata":{"toolCallRounds":[{"toolCalls":[
          {"id":"a__vscode-1","arguments":%s},{"id":"b__vscode-2","arguments":%s}]}]}}}
        """
            .formatted(Logs.json(Logs.json(replacements)), Logs.json(Logs.json(patch)));

    assertThat(read("s.json", chat(request)).only().steps())
        .containsExactly(
            Edits.ofReplacement("C:\\p\\a.txt", "price = 10", "price = 11"),
            Edits.ofReplacement("/p/b.txt", "total = 12", ""));
  }

  @Test
  void aCommandIsKeptAsTheUserLetItRun() throws IOException {
    Turn turn =
        turnOf(
            """
            {"kind":"toolInvocationSerialized","toolSpecificData":{"kind":"terminal",
             "commandLine":{"original":"make","userEdited":"make all"},
             "terminalCommandState":{"exitCode":2},
             "terminalCommandOutput":{"text":"\\u001b[31mno rule\\u001b[0m"}}},
            {"kind":"toolInvocationSerialized","toolSpecificData":{"kind":"terminal","command":"make test"}}
            """);

    assertThat(steps(turn)).containsExactly("FAILED 2: make all", "UNKNOWN null: make test");
    assertThat(turn.errors()).containsExactly("no rule");
  }

  @Test
  void aToolsFailureAndASubagentsReportAreKeptButNoRefusal() throws IOException {
    Turn turn =
        turnOf(
            """
            {"kind":"toolInvocationSerialized","toolId":"deploy","isConfirmed":{"type":1},
             "resultDetails":{"isError":true,"output":[{"value":"No such host"}]}},
            {"kind":"toolInvocationSerialized","toolId":"denied","isConfirmed":{"type":0},
             "resultDetails":{"isError":true}},
            {"kind":"toolInvocationSerialized","toolId":"fetch","resultDetails":{"output":[{"value":"A page"}]}},
            {"kind":"toolInvocationSerialized","toolSpecificData":{"kind":"subagent","result":"The host moved."}}
            """);

    assertThat(turn.steps()).containsExactly(new Step.Failure("deploy", "No such host"));
    assertThat(turn.toString()).contains("The host moved.").doesNotContain("A page");
  }

  @Test
  void aCancelledRequestIsNoFailureAndAButtonIsNoPrompt() throws IOException {
    String requests =
        """
        {"message":{"text":"One"},"response":[{"value":"Half"}],"result":{"errorDetails":{"code":"canceled"}}},
        {"message":{"text":"Two"},"result":{"errorDetails":{"message":"Canceled"}}},
        {"message":{"text":"Three"},"result":{"errorDetails":{"message":"Rate limit"}}},
        {"message":{"text":"@agent Continue"},"confirmation":"Continue","response":[{"value":"Done."}]},
        {"message":{"text":"A terminal ended"},"isSystemInitiated":true,"response":[{"value":"Built."}]}
        """;

    List<Turn> turns = read("s.json", chat(requests)).turns();

    assertThat(turns).extracting(Turn::prompt).containsExactly("One", "Two", "Three", null, null);
    assertThat(turns.getFirst().answer()).isEqualTo("Half");
    assertThat(turns)
        .flatExtracting(Turn::steps)
        .containsExactly(new Step.Failure("api", "Rate limit"));
  }

  @Test
  void anUnknownPartIsCountedOnceThoughTheJournalRepeatsIt() throws IOException {
    String parts =
        """
        {"kind":"thinking","value":"Hmm"},{"kind":"mcpServersStarting"},{"kind":"undoStop"},
        {"kind":"progressTaskSerialized","content":{"value":"Working"}},{"kind":"novel"},{"value":"Hello."}
        """;

    Logs.Read read =
        read(
            "s.jsonl",
            Logs.lines(
                journalOf(chat(request("Hi", parts))),
                "{\"kind\":2,\"k\":[\"requests\",0,\"response\"],\"i\":0,\"v\":[" + parts + "]}"));

    assertThat(read.only().answer()).isEqualTo("Hello.");
    assertThat(read.result().skipped()).isEqualTo(Map.of("unknown record type 'novel'", 1));
  }

  @ParameterizedTest
  @CsvSource({
    "folder, file:///c%3A/My%20Shop, c:/My Shop",
    "folder, vscode-remote://ssh-remote%2Bbox/srv/shop, /srv/shop",
    "workspace, file:///srv/shop/all.code-workspace, /srv/shop",
    "folder, not an address,"
  })
  void theFolderIsThatOfTheWorkspace(String key, String address, String folder) throws IOException {
    Logs.write(home.resolve("workspace.json"), Logs.json(Map.of(key, address)));
    assertThat(turnOf("{\"value\":\"Hello.\"}").place().cwd()).isEqualTo(folder);
  }
}
