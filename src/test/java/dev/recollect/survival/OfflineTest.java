package dev.recollect.survival;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.component.embed.ModelStore;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class OfflineTest {
  /** Every route leads over a cable to a second, empty namespace, which passes nothing on. */
  private static final String CABLE =
      """
      unshare -n sleep 600 >/dev/null 2>&1 &
      echo $! >far.pid
      until [ "$(readlink /proc/$!/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do :; done
      ip link add near type veth peer name far netns $!
      nsenter -t $! -n sh -ec 'ip addr add 10.9.0.2/24 dev far; ip link set far up'
      [ ! -d /proc/sys/net/ipv6 ] || echo 1 >/proc/sys/net/ipv6/conf/near/disable_ipv6
      ip addr add 10.9.0.1/24 dev near
      ip link set near up
      ip route add default via 10.9.0.2
      """;

  /** Packets sent down the cable, datagrams to a resolver on loopback, and attempts over IPv6. */
  private static final String ATTEMPTS =
      """
      awk '$1 == "near:" { print $11 }' /proc/net/dev
      awk '$1 == "Udp:" && $5 ~ /^[0-9]/ { print $5 }' /proc/net/snmp
      [ ! -e /proc/net/snmp6 ] || awk '$1 == "Ip6OutNoRoutes" { print $2 }' /proc/net/snmp6
      """;

  @Test
  void withTheModelCachedNothingLeavesLoopback(@TempDir Path scratch) throws IOException {
    TestModel.folder();
    try (Namespace machine = new Namespace(scratch)) {
      machine.sh(CABLE);
      try {
        useEverything(machine);
        assertThat(machine.sh(ATTEMPTS).lines()).hasSizeGreaterThan(1).containsOnly("0");
        machine.sh("curl -s http://10.9.0.2:9 || :");
        assertThat(machine.sh(ATTEMPTS))
            .as("a connection to the far end is counted")
            .doesNotStartWith("0");
      } finally {
        machine.sh("kill $(cat far.pid)");
      }
    }
  }

  private static void useEverything(Namespace machine) throws IOException {
    Product user =
        machine
            .user
            .unset("RECOLLECT_MODEL")
            .set("XDG_CACHE_HOME", TestHome.CACHE.toString())
            .set("RECOLLECT_HOOK_TIMEOUT_MS", "60000");
    TestRepo shop =
        TestRepo.at(user.home().resolve("shop")).write("cart.py", "def total():\n    return 1\n");
    shop.git("remote", "add", "origin", "http://10.9.0.2/shop.git");
    shop.commit("Add the cart");
    new TestConversation(user.home(), "old", shop.root())
        .asks("why does the walrus importer drop tusk records")
        .answers("The tusk parser skipped them.")
        .save();

    assertThat(user.jsonIn(shop.root(), "index", "--wait").path("model").asString())
        .isEqualTo(ModelStore.DEFAULT);
    user.runIn(
        shop.root(), "finding", "add", "Totals are in cents", "--file", "cart.py", "--line", "1");
    assertThat(user.runIn(shop.root(), "search", "walrus")).contains("tusk");
    try (McpSession agent = user.mcp(shop.root())) {
      assertThat(agent.text("recall", Map.of("query", "walrus"))).contains("tusk");
    }
    String event =
        Json.MAPPER.writeValueAsString(
            Map.of(
                "session_id",
                "new",
                "cwd",
                shop.root().toString(),
                "prompt",
                "why does the walrus importer drop tusk records"));
    assertThat(
            Stream.of("prompt", "session-start", "tool", "stop")
                .map(
                    hook ->
                        user.callIn(shop.root(), event, "hook", hook, "--agent", "claude").out())
                .collect(Collectors.joining()))
        .contains("tusk");
    Process page = user.start(shop.root(), "ui", "--no-open", "--port", "0");
    String address = page.inputReader(UTF_8).readLine().replaceFirst(".*(http\\S+).*", "$1");
    assertThat(
            machine.sh(
                "curl -sfL -c jar -o /dev/null '%s'; curl -sfL -b jar '%s'"
                    .formatted(address, URI.create(address).resolve("/?q=walrus"))))
        .contains("tusk");
    page.destroy();
    user.run("daemon", "stop");
  }
}
