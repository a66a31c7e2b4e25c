package dev.recollect.host.server;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Json;
import dev.recollect.feature.issue.Viewer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** One request that has passed its route's checks, and its reply. Used by one thread. */
public final class HttpCall {
  public static final String JSON = "application/json";

  /** Three full fields fit, even with every character escaped. */
  static final int LONGEST_BODY = 2 << 20;

  private record Problem(String error) {}

  private final Request request;
  private final Response response;
  private Viewer viewer = Viewer.ANONYMOUS;
  private byte[] body = new byte[0];
  private byte[] reply = new byte[0];

  HttpCall(Request request, Response response) {
    this.request = request;
    this.response = response;
    setHeader("Cache-Control", "no-store");
    setHeader("X-Content-Type-Options", "nosniff");
  }

  public String method() {
    return request.getMethod();
  }

  public String path() {
    return requireNonNullElse(Request.getPathInContext(request), "");
  }

  public Optional<String> header(String name) {
    return request.getHeaders().getValuesList(name).stream()
        .reduce((first, next) -> first + ", " + next);
  }

  public Optional<String> parameter(String name) {
    return Optional.ofNullable(Request.extractQueryParameters(request).getValue(name));
  }

  /** As it was sent, without the question mark. */
  public String query() {
    return requireNonNullElse(request.getHttpURI().getQuery(), "");
  }

  public Viewer viewer() {
    return viewer;
  }

  public byte[] body() {
    return body;
  }

  /** Whether this is a POST of JSON, which no HTML form can send. If not, it has been answered. */
  public boolean requireJsonPost() {
    if (!method().equals("POST")) {
      setHeader("Allow", "POST");
      fail(405, "use POST");
      return false;
    }
    if (header("Content-Type")
        .filter(type -> type.matches("(?i)application/json\\s*(;.*)?"))
        .isEmpty()) {
      fail(415, "send Content-Type: application/json");
      return false;
    }
    return true;
  }

  public void setHeader(String name, String value) {
    response.getHeaders().put(name, value);
  }

  public void reply(int status, String contentType, byte[] content) {
    response.setStatus(status);
    setHeader("Content-Type", contentType);
    reply = content;
  }

  public void replyJson(int status, Object value) {
    reply(status, JSON, Json.MAPPER.writeValueAsBytes(value));
  }

  public void fail(int status, String message) {
    replyJson(status, new Problem(message));
  }

  /** Names the caller in the request log. */
  public void signIn(Viewer who) {
    viewer = who;
  }

  /** False if the body is too long, and then the request has been answered. */
  boolean readBody() throws IOException {
    if (request.getLength() <= LONGEST_BODY) {
      body = Request.asInputStream(request).readNBytes(LONGEST_BODY + 1);
      if (body.length <= LONGEST_BODY) {
        return true;
      }
    }
    fail(413, "a request may hold at most %d MB".formatted(LONGEST_BODY >> 20));
    return false;
  }

  String remoteAddress() {
    return Request.getRemoteAddr(request);
  }

  void finish(Callback callback) {
    // Jetty closes a connection whose body is unread, and a client that is not told would reuse it.
    if (!request.consumeAvailable()) {
      setHeader("Connection", "close");
    }
    response.write(true, ByteBuffer.wrap(reply), callback);
  }
}
