package dev.recollect.feature.issue;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.embed.HttpConnections;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/**
 * The way to a team's server, as {@code team.json} keeps it.
 *
 * @param network the proxy and certificate variables of the command that joined
 */
record TeamClient(String url, @Nullable String token, Map<String, String> network) {
  private static final int CONNECT_MILLIS = 3_000;
  private static final int READ_MILLIS = 15_000;
  private static final int LONGEST_REPLY = 64 << 20;
  private static final Set<String> NETWORK_VARIABLES = Set.of("HTTPS_PROXY", "NO_PROXY");

  /** Why a request came to nothing. */
  static final class Failure extends RecollectException {
    enum Kind {
      UNREACHABLE,
      SIGNED_OUT,
      REFUSED
    }

    final Kind kind;

    Failure(Kind kind, String message) {
      super(message);
      this.kind = kind;
    }
  }

  static TeamClient to(
      String address, @Nullable String token, boolean insecure, Environment environment) {
    URI uri;
    try {
      uri = new URI(address.strip().replaceFirst("(/mcp)?/*$", ""));
    } catch (URISyntaxException _) {
      uri = URI.create("");
    }
    if (uri.getHost() == null
        || uri.getUserInfo() != null
        || uri.getQuery() != null
        || !String.valueOf(uri.getScheme()).matches("https?")) {
      throw new UsageException("give the server's address, such as https://recall.example.com");
    }
    if (uri.getScheme().equals("http") && !insecure && !isLoopback(uri.getHost())) {
      throw new UsageException(
          "http would send your token and entries unencrypted; use https, or add --insecure on a network that you trust");
    }
    if (token != null && !token.matches("[!-~]{1,200}")) {
      throw new UsageException(
          "that is not a token; paste the one line that `recollect token create` printed");
    }
    Map<String, String> network = new TreeMap<>(environment.variables());
    network.keySet().removeIf(name -> !NETWORK_VARIABLES.contains(name.toUpperCase(Locale.ROOT)));
    environment
        .path("SSL_CERT_FILE")
        .ifPresent(file -> network.put("SSL_CERT_FILE", file.toString()));
    return new TeamClient(uri.toString(), token, network);
  }

  /** The server's name in citations. */
  String server() {
    return URI.create(url).getAuthority().toLowerCase(Locale.ROOT);
  }

  <R> R post(String path, Record request, String key, Class<R> reply) {
    try {
      HttpURLConnection connection =
          new HttpConnections(new Environment(network, Path.of("/"))).open(URI.create(url + path));
      connection.setConnectTimeout(CONNECT_MILLIS);
      connection.setReadTimeout(READ_MILLIS);
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setRequestProperty(ChangeFeed.KEY_HEADER, key);
      if (token != null) {
        connection.setRequestProperty("Authorization", "Bearer " + token);
      }
      connection.setDoOutput(true);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(Json.MAPPER.writeValueAsBytes(request));
      }
      int status = connection.getResponseCode();
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        byte[] body = in == null ? new byte[0] : in.readNBytes(LONGEST_REPLY);
        if (status != 200) {
          throw failure(status, body);
        }
        return Json.MAPPER
            .readerFor(reply)
            .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .readValue(body);
      }
    } catch (IOException e) {
      throw new Failure(
          Failure.Kind.UNREACHABLE,
          "cannot reach %s (%s); %s".formatted(url, e.getMessage(), remedyFor(e)));
    } catch (JacksonException _) {
      throw new Failure(
          Failure.Kind.UNREACHABLE,
          url + " does not answer like a Recollect server; check the address");
    }
  }

  @Override
  public String toString() {
    return url;
  }

  private Failure failure(int status, byte[] body) {
    if (status == 401) {
      return new Failure(
          Failure.Kind.SIGNED_OUT,
          "%s wants a valid token; ask its admin for one, and run `recollect team join %s`"
              .formatted(server(), url));
    }
    if (status == 404) {
      return new Failure(
          Failure.Kind.UNREACHABLE,
          "there is no Recollect server at %s; check the address and its path".formatted(url));
    }
    String reason;
    try {
      reason = Json.MAPPER.readTree(body).path("error").asString("");
    } catch (JacksonException _) {
      reason = "";
    }
    return new Failure(
        status == 400 || status == 413 ? Failure.Kind.REFUSED : Failure.Kind.UNREACHABLE,
        "%s answered: %s"
            .formatted(server(), reason.isEmpty() ? "HTTP " + status : Texts.cut(reason, 300)));
  }

  private static String remedyFor(IOException cause) {
    return cause instanceof SSLException
        ? "https needs a TLS proxy in front of the server, and a private certificate needs SSL_CERT_FILE when you join"
        : "check the address, and that the server is running";
  }

  private static boolean isLoopback(String host) {
    try {
      return host.equalsIgnoreCase("localhost") || InetAddress.ofLiteral(host).isLoopbackAddress();
    } catch (IllegalArgumentException _) {
      return false;
    }
  }
}
