package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Posts an event to a custom hook's address. */
final class Webhook {
  private static final String SIGNING = "HmacSHA256";

  private record Body(String event, Map<String, String> env, Instant timestamp) {}

  private Webhook() {}

  static void post(CustomHook hook, Map<String, String> variables, Settings settings)
      throws IOException, InterruptedException {
    URI address = hook.address();
    checkHost(address, settings);
    byte[] body = Json.MAPPER.writeValueAsBytes(new Body(hook.event(), variables, Instant.now()));
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    if (hook.secret() != null) {
      request.header("X-Phren-Signature", "sha256=" + sign(body, hook.secret()));
    }
    // It follows no redirect, which could lead where checkHost would refuse to go.
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    try {
      int status =
          client
              .sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
              .get(hook.limit().toMillis(), TimeUnit.MILLISECONDS)
              .statusCode();
      if (status / 100 != 2) {
        throw new RecollectException("%s answered %d".formatted(address.getHost(), status));
      }
    } catch (TimeoutException _) {
      throw new RecollectException(
          "%s did not answer within %d ms".formatted(address.getHost(), hook.limit().toMillis()));
    } catch (ExecutionException e) {
      throw new IOException(address.getHost() + " could not be reached", e);
    } finally {
      client.shutdownNow();
    }
  }

  /**
   * An agent can add a hook, and must not get at this machine's or its network's services that way.
   */
  static void checkHost(URI address, Settings settings) {
    try {
      if (!settings.get(Options.PRIVATE_WEBHOOKS)
          && Stream.of(InetAddress.getAllByName(address.getHost())).anyMatch(Webhook::isPrivate)) {
        throw new UsageException(
            address.getHost()
                + " is a private address; `recollect config set private_webhooks true` allows those");
      }
    } catch (UnknownHostException _) {
      // It cannot be posted to either, and is checked again each time.
    }
  }

  private static boolean isPrivate(InetAddress address) {
    byte[] bytes = address.getAddress();
    boolean uniqueLocal = bytes.length == 16 && (bytes[0] & 0xFE) == 0xFC;
    boolean carrierShared = bytes.length == 4 && bytes[0] == 100 && (bytes[1] & 0xC0) == 64;
    return address.isAnyLocalAddress()
        || address.isLoopbackAddress()
        || address.isLinkLocalAddress()
        || address.isSiteLocalAddress()
        || uniqueLocal
        || carrierShared;
  }

  private static String sign(byte[] body, String secret) {
    try {
      Mac mac = Mac.getInstance(SIGNING);
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), SIGNING));
      return HexFormat.of().formatHex(mac.doFinal(body));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + SIGNING, e);
    }
  }
}
