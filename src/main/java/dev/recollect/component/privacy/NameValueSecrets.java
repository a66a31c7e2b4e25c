package dev.recollect.component.privacy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Secrets whose name is itself a value: a manifest's name and value, or a call's arguments. */
final class NameValueSecrets {
  /** Kubernetes, ECS, CloudFormation, .NET, Spring, Terraform, a property list and options. */
  private static final Pattern VALUE_FIELD =
      Pattern.compile(
          """
          (?x) \\\\?["']?,?\\s{0,40}+\\\\?["']?(?:Parameter)?[vV]alue\\\\?["']?\\ ?[:=]\\ ?
          | "\\ \\{[^{}]{0,160}?\\sdefault\\ {1,20}=\\ (?=")
          | ["']?\\ (?:--type\\ \\w++\\ )?--(?:value|body|secret-string)[\\ =]
          """);

  private static final Pattern ELEMENT =
      Pattern.compile("[\"']>|</key>\\s{0,40}+<string>|</name>\\s{0,40}+<value>");

  /**
   * {@code define('DB_PASSWORD', '…')} , {@code setPassword("…")} and a default: {@code || '…'}.
   */
  private static final Pattern ARGUMENT =
      Pattern.compile("(?:[\"'], ?|\\(|[\"')\\]]{0,2} (?:\\|\\||\\?\\?|\\?:|or) )(?=[\"'])");

  /** The user, and perhaps an address before it. */
  private static final Pattern FIRST_ARGUMENTS =
      Pattern.compile(
          "\\s{0,40}+(?:(?:\"[^\"\\n]{1,200}+\"|'[^'\\n]{1,200}+'|\\w{1,32}+),\\s{0,40}+){1,2}(?=[\"'])");

  /** A sign and quotes as a URL or a web page escapes them. */
  private static final Pattern ESCAPED =
      Pattern.compile(
          "(?:%3[Dd]|%22%3[Aa](?:%20)?%22|&quot;: ?&quot;)((?:(?!%2[26]|&)[!-~]){4,200}+)");

  private NameValueSecrets() {}

  /** Calls that take a user and then a password. */
  static Stream<MaskRule> rules() {
    return Stream.of(
            "auth=(",
            "auth(",
            "login(",
            "credential(",
            "credentials(",
            "authenticate(",
            "wifi.begin(",
            "getconnection(")
        .map(
            call ->
                MaskRule.of(
                    call, (text, _, end) -> likely(text, after(FIRST_ARGUMENTS, text, end))));
  }

  static @Nullable Secret after(SecretName name) {
    String text = name.text();
    if ("\"'\\,()] \r\n<%&".indexOf(Chars.at(text, name.end())) < 0) {
      return null;
    }
    int field = after(VALUE_FIELD, text, name.end());
    if (field >= 0) {
      return SecretValues.at(
          text,
          field,
          name.isPassword() ? SecretValues.Bare.ANY_WORD : SecretValues.Bare.NOT_A_NAME);
    }
    Matcher escaped = ESCAPED.matcher(text).region(name.end(), text.length());
    if (escaped.lookingAt()) {
      return name.ifLikely(SecretValues.between(text, escaped.start(1), escaped.end(1)));
    }
    int element = after(ELEMENT, text, name.end());
    if (element >= 0) {
      return ValueShapes.ifPassword(text, SecretValues.inElement(text, element));
    }
    int argument = after(ARGUMENT, text, name.end());
    return argument < 0
        ? null
        : name.ifLikely(SecretValues.at(text, argument, SecretValues.Bare.NOT_A_NAME));
  }

  private static @Nullable Secret likely(String text, int value) {
    return value < 0
        ? null
        : ValueShapes.ifPassword(text, SecretValues.at(text, value, SecretValues.Bare.NOT_A_NAME));
  }

  private static int after(Pattern link, String text, int from) {
    Matcher matcher = link.matcher(text).region(from, text.length());
    return matcher.lookingAt() ? matcher.end() : -1;
  }
}
