package dev.recollect.frontend.web.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.host.server.HttpCall;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** The random values that a browser is known by. */
public final class BrowserTokens {
  private static final SecureRandom RANDOM = new SecureRandom();

  private BrowserTokens() {}

  public static String next() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** Takes the same time wherever they differ. */
  public static boolean match(String expected, String given) {
    return MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  /** Every value of a cookie: a neighbouring site can add a second one of the same name. */
  public static List<String> cookies(HttpCall exchange, String name) {
    return exchange.header("Cookie").stream()
        .flatMap(all -> Stream.of(all.split("[;,] *", -1)))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .toList();
  }
}
