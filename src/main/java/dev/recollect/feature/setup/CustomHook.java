package dev.recollect.feature.setup;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A command to run, or an address to post to, when something happens. It is stored as phren stores
 * it.
 *
 * @param secret signs what is posted
 * @param timeout in milliseconds
 */
public record CustomHook(
    @Help(
            "pre-save, post-save, post-search, pre-finding, post-finding, pre-index, post-index, post-session-end, post-consolidate or pre-prompt")
        String event,
    @Help("A program and its arguments, without shell operators") @Nullable String command,
    @Help("An http or https address, in place of a command") @Nullable String webhook,
    @Help("Signs a webhook's body, in X-Phren-Signature") @Nullable String secret,
    @Help("Milliseconds; default 5000, at most 60000 are used") @Nullable Integer timeout) {
  public static final List<String> EVENTS =
      List.of(
          "pre-save",
          "post-save",
          "post-search",
          "pre-finding",
          "post-finding",
          "pre-index",
          "post-index",
          "post-session-end",
          "post-consolidate",
          "pre-prompt");
  private static final int LONGEST_COMMAND = 1000;
  private static final int USUAL_MILLIS = 5000;
  private static final int MOST_MILLIS = 60_000;
  private static final Pattern SHELL_OPERATOR = Pattern.compile("[`$(){}&|;<>#\\p{Cntrl}]");

  static CustomHook from(JsonNode stored) {
    Function<String, @Nullable String> field =
        name -> JsonAndYaml.text(stored.path(name)).orElse(null);
    return new CustomHook(
        requireNonNullElse(field.apply("event"), ""),
        field.apply("command"),
        field.apply("webhook"),
        field.apply("secret"),
        stored.path("timeout").isIntegralNumber()
            ? Integer.valueOf(stored.path("timeout").asInt(MOST_MILLIS))
            : null);
  }

  static void checkEvent(String event) {
    if (!EVENTS.contains(event)) {
      throw new UsageException(
          "there is no event '%s'; use %s"
              .formatted(Texts.cut(event, 40), String.join(", ", EVENTS)));
    }
  }

  public String target() {
    return requireNonNullElse(command, requireNonNullElse(webhook, ""));
  }

  Duration limit() {
    return Duration.ofMillis(Math.min(MOST_MILLIS, requireNonNullElse(timeout, USUAL_MILLIS)));
  }

  /**
   * What an approval is given to. It is a whole SHA-256, since a hook's author may be looking for a
   * twin.
   */
  String fingerprint() {
    return HexFormat.of()
        .formatHex(
            Hashes.sha256()
                .digest(Json.MAPPER.writeValueAsBytes(Arrays.asList(event, command, webhook))));
  }

  CustomHook withoutSecret() {
    return new CustomHook(event, command, webhook, secret == null ? null : "(set)", timeout);
  }

  void check() {
    checkEvent(event);
    if ((command == null) == (webhook == null) || target().isBlank()) {
      throw new UsageException("give either a command or a webhook");
    }
    if (timeout != null && timeout < 1) {
      throw new UsageException("the timeout is in milliseconds, and must be 1 or more");
    }
    if (command != null
        && (command.length() > LONGEST_COMMAND || SHELL_OPERATOR.matcher(command).find())) {
      throw new UsageException(
          "a command has at most 1,000 characters, and none of ` $ ( ) { } & | ; < > #; put it in a script, and name that");
    }
    if (webhook != null) {
      address();
    }
  }

  URI address() {
    try {
      URI address = new URI(target().strip());
      if (address.getHost() != null && String.valueOf(address.getScheme()).matches("(?i)https?")) {
        return address;
      }
    } catch (URISyntaxException _) {
      // Reported below.
    }
    throw new UsageException(
        "a webhook must be a whole address that starts with http:// or https://");
  }
}
