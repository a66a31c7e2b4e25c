package dev.recollect.frontend.mcp;

import dev.recollect.base.config.Environment;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The folder that an agent works in: its first root, else {@code CLAUDE_PROJECT_DIR}, else where it
 * started us. Thread-safe.
 */
final class ClientRoots {
  /** Counted from the question, so a client that never answers delays its first call at most. */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private final Environment fallback;
  private Environment current;
  private boolean offered;
  private @Nullable String questionId;
  private long deadline;

  ClientRoots(Environment started) {
    fallback = started.path("CLAUDE_PROJECT_DIR").map(started::in).orElse(started);
    current = fallback;
  }

  synchronized void readCapabilities(JsonNode initialize) {
    offered = initialize.at("/params/capabilities/roots").isObject();
  }

  /** The {@code roots/list} request to send, if the client takes one. */
  synchronized Optional<String> question() {
    if (!offered) {
      return Optional.empty();
    }
    questionId = "roots-" + UUID.randomUUID();
    deadline = System.nanoTime() + PATIENCE.toNanos();
    return Optional.of(
        Sdk.JSON.writeValueAsString(
            Map.of("jsonrpc", "2.0", "id", questionId, "method", "roots/list")));
  }

  synchronized void readResponse(JsonNode response) {
    if (questionId != null && questionId.equals(RpcRequest.idOf(response))) {
      current =
          response
              .at("/result/roots")
              .valueStream()
              .flatMap(root -> folder(root.path("uri")).stream())
              .findFirst()
              .map(fallback::in)
              .orElse(fallback);
      questionId = null;
      notifyAll();
    }
  }

  synchronized Environment environment() {
    try {
      while (questionId != null && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return current;
  }

  /** Some clients escape their URIs, and some put {@code file://} before a raw path. */
  static Optional<Path> folder(JsonNode uri) {
    String text =
        uri.isString() ? uri.asString().replaceFirst("^file://localhost/", "file:///") : "";
    if (!text.startsWith("file:///")) {
      return Optional.empty();
    }
    return existing(() -> Path.of(URI.create(URI.create(text).toASCIIString())))
        .or(() -> existing(() -> Path.of(text.substring("file://".length()))));
  }

  private static Optional<Path> existing(Supplier<Path> reading) {
    try {
      return Optional.of(reading.get()).filter(Files::isDirectory);
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }
}
