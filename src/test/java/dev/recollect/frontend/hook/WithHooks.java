package dev.recollect.frontend.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.operation.Notices;
import dev.recollect.testing.Product;
import dev.recollect.testing.WithHome;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A test that sends hooks through their frontend, in this process. */
abstract class WithHooks extends WithHome {
  static final String PROBLEM =
      "The quokka exporter drops invoices whose memo holds a newline, so the nightly ledger reconciliation fails";

  JsonNode send(String hook, String agent, Map<String, ?> payload) {
    return sendRaw(Json.MAPPER.writeValueAsString(payload), hook, "--agent", agent);
  }

  JsonNode sendRaw(String input, String... args) {
    return Json.MAPPER.readTree(
        HookHandler.answer(
            List.of(args),
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            home.callerIn(shop.root()).environment(),
            new Notices(),
            home.runner()));
  }

  String ask(String session, String prompt) {
    return context(send("prompt", "claude", Map.of("session_id", session, "prompt", prompt)));
  }

  String start(String session, String source) {
    return context(
        send("session-start", "claude", Map.of("session_id", session, "source", source)));
  }

  void stop(String session) {
    assertThat(send("stop", "claude", Map.of("session_id", session))).isEmpty();
    Product.eventually("the turn's end is handled", () -> !home.services().isBusy());
  }

  static String context(JsonNode reply) {
    return reply.at("/hookSpecificOutput/additionalContext").asString("");
  }

  void solvedBefore() {
    talk("old").asks(PROBLEM).answers("Quote the memo field in CsvWriter.").save();
    home.indexIn(shop.root());
  }

  KnowledgeServices services() {
    return home.knowledge(home.callerIn(shop.root()));
  }

  Path errorLog() {
    return new HomeFiles(home.dataHome()).hookErrors();
  }
}
