package dev.recollect.frontend.web.site;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Hashes;
import dev.recollect.host.server.HttpCall;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The scripts, styles and icons. Their addresses hold a hash of their content, so browsers may keep
 * them.
 */
public final class Assets {
  public static final String FOLDER = "/assets/";

  private static final Map<String, String> TYPES =
      Map.of(
          "css",
          "text/css; charset=utf-8",
          "js",
          "text/javascript; charset=utf-8",
          "svg",
          "image/svg+xml");

  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  private record Asset(byte[] content, String address) {}

  private static final Map<String, Asset> ALL =
      Stream.of("page.css", "page.js", "graph.js", "icons.svg", "logo.svg", "highlight.min.js")
          .collect(Collectors.toUnmodifiableMap(name -> name, Assets::load));

  private Assets() {}

  public static String addressOf(String name) {
    return requireNonNull(ALL.get(name), name).address();
  }

  public static void answer(HttpCall exchange) {
    String name = exchange.path().substring(FOLDER.length());
    Asset asset = ALL.get(name);
    if (asset == null) {
      exchange.fail(404, "there is no such file");
      return;
    }
    exchange.setHeader("Cache-Control", "max-age=31536000, immutable");
    exchange.reply(
        200, requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1))), asset.content());
  }

  private static Asset load(String name) {
    String resource =
        name.equals("highlight.min.js")
            ? "/META-INF/resources/webjars/highlightjs/11.11.1/" + name
            : name;
    try (InputStream in = requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
      byte[] content = BoundedReads.bytes(in);
      return new Asset(content, FOLDER + name + "?" + Hashes.hex(Hashes.of(content)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
