package dev.recollect.host.server;

import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps web pages from elsewhere out: those that rebind a name to us, and those that call across.
 */
record HostHeaderCheck(Set<String> allowedNames) {
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:https?://)?(\\[[^\\]]*+]|[^:/]*+)(?::\\d++)?/?");

  /** The host in a URL, an origin or a {@code Host} header. */
  static String hostOf(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    Matcher parts = AUTHORITY.matcher(lower);
    return parts.matches() ? parts.group(1) : lower;
  }

  /** Why the request is refused, if it is. */
  Optional<String> refusal(String authority, Optional<String> origin) {
    String host = hostOf(authority);
    if (!host.equals("localhost") && !isAddress(host) && !allowedNames.contains(host)) {
      return Optional.of(
          "this server does not answer to that host name; its admin can add the name to server_allowed_hosts");
    }
    return origin
        .filter(
            from ->
                !from.replaceFirst("^https?://", "").equalsIgnoreCase(authority)
                    && !allowedNames.contains(hostOf(from)))
        .map(
            _ ->
                "pages from that origin may not call this server; its admin can add the name to server_allowed_hosts");
  }

  /** Only a name can be rebound. */
  private static boolean isAddress(String host) {
    try {
      InetAddress _ = InetAddress.ofLiteral(host);
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }
}
