package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.recollect.base.util.Json;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class CustomHooksTest extends WithHome {
  private static final String PREFERENCES =
      ".recollect/knowledge/.runtime/install-preferences.json";

  @BeforeEach
  void writeScript() {
    home.set("PATH", "/usr/bin:/bin");
    new TestRepo(home.path())
        .write("note.sh", "echo \"$PHREN_HOOK_EVENT $PHREN_PROJECT\" >> heard\n");
  }

  @Test
  void aCommandHearsOfItsEventAndAFailureStopsNothing() {
    for (String event : List.of("pre-finding", "post-finding", "post-index")) {
      settings().add(new CustomHook(event, "sh note.sh", null, null, null));
    }
    settings().add(new CustomHook("pre-finding", "sleep 60", null, null, 50));
    settings().add(new CustomHook("post-finding", "false", null, null, null));
    addFinding();
    home.index();
    settle();
    assertThat(home.path().resolve("heard"))
        .hasContent("pre-finding shop\npost-finding shop\npost-index \n");
    assertThat(errors())
        .hasSize(2)
        .anyMatch(line -> line.endsWith("sleep was stopped after 50 ms"))
        .anyMatch(line -> line.endsWith("false exited with 1"));
  }

  @Test
  void aHookThatWasNotAddedHereWaitsForApprovalAndSoDoesAChangeToIt() {
    String stored =
        "\uFEFF{\r\n\"customHooks\": [7, {\"event\": \"pre-finding\", \"command\": \"%s\"}]}\r\n";
    new TestRepo(home.path()).write(PREFERENCES, stored.formatted("sh note.sh"));
    addFinding();
    assertThat(home.path().resolve("heard")).doesNotExist();
    settings().approve(new HookSettings.Matching("pre-finding", null));
    addFinding();
    new TestRepo(home.path()).write(PREFERENCES, stored.formatted("sh ./note.sh"));
    addFinding();
    assertThat(home.path().resolve("heard")).content().hasLineCount(1);
  }

  @Test
  void aWebhookIsSignedAndAPrivateOneNeedsTheSetting() throws Exception {
    BlockingQueue<List<String>> posts = new LinkedBlockingQueue<>();
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            0,
            "/",
            exchange -> {
              posts.add(
                  List.of(
                      exchange.getRequestHeaders().getFirst("X-Phren-Signature"),
                      new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
              exchange.sendResponseHeaders(204, -1);
            });
    server.start();
    try {
      CustomHook hook =
          new CustomHook(
              "post-finding",
              null,
              "http://127.0.0.1:" + server.getAddress().getPort() + "/",
              "key",
              null);
      assertThatThrownBy(() -> settings().add(hook)).hasMessageContaining("private_webhooks");
      home.set("RECOLLECT_PRIVATE_WEBHOOKS", "true");
      assertThat(settings().add(hook).hook().secret()).isEqualTo("(set)");
      addFinding();
      List<String> post = posts.remove();
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec("key".getBytes(UTF_8), "HmacSHA256"));
      assertThat(post.getFirst())
          .isEqualTo(
              "sha256=" + HexFormat.of().formatHex(mac.doFinal(post.getLast().getBytes(UTF_8))));
      assertThat(Json.MAPPER.readTree(post.getLast()).at("/env/PHREN_PROJECT").asString())
          .isEqualTo("shop");
      home.set("RECOLLECT_PRIVATE_WEBHOOKS", "false");
      addFinding();
      assertThat(posts).isEmpty();
      assertThat(errors()).singleElement().asString().contains("private address");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void anUnsoundHookIsRefused() {
    Map.of(
            new CustomHook("lunch", "true", null, null, null), "no event 'lunch'",
            new CustomHook("pre-save", "true; true", null, null, null), "put it in a script",
            new CustomHook("pre-save", "x".repeat(1001), null, null, null), "1,000 characters",
            new CustomHook("pre-save", null, null, null, null), "either",
            new CustomHook("pre-save", null, "not an address", null, null), "http://",
            new CustomHook("pre-save", "true", null, null, 0), "timeout")
        .forEach(
            (hook, reason) ->
                assertThatThrownBy(() -> settings().add(hook)).hasMessageContaining(reason));
  }

  private KnowledgeServices services() {
    return home.knowledge(home.callerIn(shop.root()));
  }

  private HookSettings settings() {
    return new HookSettings(services().access());
  }

  private void addFinding() {
    services()
        .findings()
        .add(NewFinding.of(null, "Invoices are numbered by " + UUID.randomUUID(), Author.HUMAN));
    settle();
  }

  private void settle() {
    Product.eventually("the hooks have run", () -> !home.services().isBusy());
  }

  private List<String> errors() {
    return HookErrors.tail(home.caller().environment(), 20).errors();
  }
}
