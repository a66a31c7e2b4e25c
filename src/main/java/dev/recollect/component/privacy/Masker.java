package dev.recollect.component.privacy;

import dev.recollect.base.util.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Replaces secrets with {@code «REDACTED:LABEL»}, in linear time. Safe for many threads. */
public final class Masker {
  /** Raise this whenever a rule changes, so that stored text is masked again. */
  private static final int RULES = 5;

  /** A mark can uncover the start of a secret that touched the one it replaced. */
  private static final int MOST_PASSES = 4;

  private static final LiteralMatcher LITERALS =
      new LiteralMatcher(
          Stream.of(
                  ServiceKeys.rules(),
                  PrivateKeys.rules(),
                  UrlSecrets.rules(),
                  HeaderAndSqlSecrets.rules(),
                  CommandSecrets.rules(),
                  PipedSecrets.rules(),
                  KubernetesSecrets.rules(),
                  NameValueSecrets.rules(),
                  TableSecrets.rules(),
                  ProseSecrets.rules(),
                  AssignedSecrets.rules())
              .flatMap(Function.identity())
              .toList());

  private final boolean entropy;

  /** With {@code entropy}, long random-looking words are masked too. */
  public Masker(boolean entropy) {
    this.entropy = entropy;
  }

  /** The text without its secrets and with all its line breaks; the same object if it has none. */
  public String mask(String text) {
    String masked = text;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      List<Secret> found = new ArrayList<>();
      LITERALS.scan(masked, found);
      if (entropy) {
        HighEntropy.scan(masked, found);
      }
      String read = masked;
      // A mark's own colon and label announce nothing.
      found.removeIf(secret -> read.startsWith(Secret.MARK, secret.start() - Secret.MARK.length()));
      if (found.isEmpty()) {
        break;
      }
      masked = replace(masked, found);
    }
    return masked;
  }

  /**
   * Like {@link #mask}, but if the text is a JSON object or array, each of its strings is masked by
   * itself, so that it stays valid and keeps its layout.
   */
  public String maskReply(String text) {
    if (!text.startsWith("{") && !text.startsWith("[")) {
      return mask(text);
    }
    StringBuilder masked = new StringBuilder();
    int done = 0;
    try (JsonParser json = Json.MAPPER.createParser(text)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        String value = token == JsonToken.VALUE_STRING ? json.getString() : "";
        String safe = mask(value);
        if (!safe.equals(value)) {
          masked.append(text, done, (int) json.currentTokenLocation().getCharOffset());
          masked.append(Json.MAPPER.writeValueAsString(safe));
          done = (int) json.currentLocation().getCharOffset();
        }
      }
    } catch (JacksonException _) {
      return mask(text);
    }
    return masked.append(text, done, text.length()).toString();
  }

  /** Differs between two maskers that may treat a text differently. */
  public String version() {
    return RULES + (entropy ? "+entropy" : "");
  }

  private static String replace(String text, List<Secret> found) {
    found.sort(Comparator.comparingInt(Secret::start).thenComparingInt(secret -> -secret.end()));
    StringBuilder masked = new StringBuilder(text.length());
    int done = 0;
    for (Secret secret : found) {
      if (secret.start() >= done) {
        masked.append(text, done, secret.start());
        masked.append(Secret.MARK).append(secret.label()).append('»');
        done = secret.start();
      }
      for (; done < secret.end(); done++) {
        if (Chars.isLineEnd(text.charAt(done))) {
          masked.append(text.charAt(done));
        }
      }
    }
    return masked.append(text, done, text.length()).toString();
  }
}
