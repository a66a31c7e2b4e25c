package dev.recollect.host.server;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.config.Settings;
import dev.recollect.base.config.TeamOptions;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a server was asked to run.
 *
 * @param port 0 takes any free one
 * @param unprotected whether other machines may use it while it has no tokens
 */
public record ServerConfig(
    Settings settings,
    InetAddress address,
    int port,
    boolean unprotected,
    Set<String> allowedHosts,
    boolean behindProxy,
    boolean anonymousRead,
    int requestsPerMinute,
    Tier defaultTier) {
  /** A flag that is given overrides its setting. */
  public static ServerConfig of(
      Settings settings, @Nullable String host, @Nullable Integer port, boolean unprotected) {
    String name = requireNonNullElse(host, settings.get(TeamOptions.HOST));
    int number = requireNonNullElse(port, settings.get(TeamOptions.PORT));
    requirePort(number);
    Set<String> allowed =
        Stream.of(settings.get(TeamOptions.ALLOWED_HOSTS).split("[,\\s]+", -1))
            .filter(word -> !word.isEmpty())
            .map(HostHeaderCheck::hostOf)
            .collect(Collectors.toUnmodifiableSet());
    try {
      return new ServerConfig(
          settings,
          InetAddress.getByName(name),
          number,
          unprotected,
          allowed,
          settings.get(TeamOptions.BEHIND_PROXY),
          settings.get(TeamOptions.ANONYMOUS_READ),
          settings.get(TeamOptions.RATE),
          settings.get(TeamOptions.DEFAULT_TIER));
    } catch (UnknownHostException _) {
      throw new UsageException(
          "'%s' is no address of this machine; use 127.0.0.1, or 0.0.0.0 for all"
              .formatted(Texts.cut(name, 60)));
    }
  }

  /**
   * Whether it may serve one user without a token. A proxy opens loopback to other machines too.
   */
  boolean mayGoWithoutTokens() {
    return unprotected || (address.isLoopbackAddress() && !behindProxy && allowedHosts.isEmpty());
  }

  /** Who comes with this token, or with none; empty for someone who is not let in. */
  public Optional<Viewer> viewerOf(Tokens tokens, Optional<String> token) {
    if (!tokens.required()) {
      return Optional.of(Viewer.SOLE_USER).filter(_ -> mayGoWithoutTokens());
    }
    return token.isEmpty()
        ? Optional.of(Viewer.ANONYMOUS).filter(_ -> anonymousRead)
        : token.flatMap(tokens::authenticate);
  }

  static void requirePort(int port) {
    if (port < 0 || port > 65_535) {
      throw new UsageException("the port must be from 0 to 65535, not " + port);
    }
  }

  Caller caller(Feedback feedback, String key) {
    return new Caller(settings, Caller.Patience.AGENT, feedback, key);
  }

  /** To FusionAL Recall, every name without a slash meant the model that is our default too. */
  static String modelOf(Settings settings) {
    Setting<String> ours = Options.MODEL;
    String name =
        settings.get(
            new Setting<>(ours.key(), ours.kind(), ours.fallback(), ours.help())
                .orVariable(
                    "EMBEDDING_MODEL",
                    value ->
                        Optional.of(value)
                            .filter(
                                given ->
                                    given.equals(Options.NO_MODEL)
                                        || (given.contains("/")
                                            && !given.endsWith("/all-MiniLM-L6-v2")))));
    return name.equalsIgnoreCase(Options.NO_MODEL) ? Options.NO_MODEL : name;
  }
}
