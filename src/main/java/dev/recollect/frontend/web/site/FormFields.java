package dev.recollect.frontend.web.site;

import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import j2html.tags.DomContent;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The named values of a query or a form. */
public final class FormFields {
  static final FormFields NONE = new FormFields(List.of());

  private record Pair(String name, String value) {}

  private final List<Pair> pairs;

  private FormFields(List<Pair> pairs) {
    this.pairs = pairs;
  }

  static FormFields parse(String encoded) {
    try {
      return new FormFields(
          Stream.of(encoded.split("&", -1))
              .filter(pair -> !pair.isEmpty())
              .map(pair -> pair.split("=", 2))
              .map(
                  parts ->
                      new Pair(
                          URLDecoder.decode(parts[0], UTF_8),
                          parts.length == 1
                              ? ""
                              : URLDecoder.decode(parts[1], UTF_8).replace("\r\n", "\n")))
              .toList());
    } catch (IllegalArgumentException _) {
      throw new UsageException("the address has a stray %; check that it was copied whole");
    }
  }

  public List<String> all(String name) {
    return pairs.stream().filter(pair -> pair.name().equals(name)).map(Pair::value).toList();
  }

  /** Empty when it is missing. */
  public String text(String name) {
    return all(name).stream().findFirst().orElse("");
  }

  /** Null when it is missing or blank, as requests take it. */
  public @Nullable String orNull(String name) {
    return optional(name).orElse(null);
  }

  public Optional<String> optional(String name) {
    return Optional.of(text(name)).filter(value -> !value.isBlank());
  }

  public String required(String name) {
    return optional(name).orElseThrow(() -> new UsageException(name + " is missing or empty"));
  }

  public boolean isSet(String name) {
    return optional(name).isPresent();
  }

  public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
    return optional(name).map(value -> Choices.parse(name, value, type));
  }

  public Optional<Integer> number(String name) {
    return optional(name)
        .map(
            value -> {
              if (!value.matches("\\d{1,9}")) {
                throw new UsageException(
                    "%s must be a whole number, not '%s'".formatted(name, Texts.cut(value, 40)));
              }
              return Integer.valueOf(value);
            });
  }

  public int page() {
    return number("page").orElse(1);
  }

  FormFields with(String name, String value) {
    return new FormFields(
        Stream.concat(
                pairs.stream().filter(pair -> !pair.name().equals(name)),
                Stream.of(new Pair(name, value)))
            .filter(pair -> !pair.value().isEmpty())
            .toList());
  }

  DomContent asInputs() {
    return each(
        pairs, pair -> input().withType("hidden").withName(pair.name()).withValue(pair.value()));
  }

  String encoded() {
    return pairs.stream()
        .map(
            pair ->
                URLEncoder.encode(pair.name(), UTF_8)
                    + "="
                    + URLEncoder.encode(pair.value(), UTF_8))
        .collect(Collectors.joining("&"));
  }
}
