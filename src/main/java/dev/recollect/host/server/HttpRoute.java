package dev.recollect.host.server;

import java.util.function.Consumer;

/**
 * What a frontend mounts on the server. A path that ends in {@code /*} takes everything below it
 * that no other route names.
 */
public record HttpRoute(String path, Guard guard, Consumer<HttpCall> handler) {
  public enum Guard {
    /** A health probe: no check at all, so it must say nothing about the data. */
    NONE,
    /**
     * Every check but the token. The viewer is anonymous, and the handler signs people in itself.
     */
    OWN_SIGN_IN,
    /** Every check. */
    BEARER
  }

  boolean takes(String requested) {
    return path.endsWith("/*")
        ? requested.startsWith(path.substring(0, path.length() - 1))
        : requested.equals(path) || requested.equals(path + "/");
  }
}
