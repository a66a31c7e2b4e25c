package dev.recollect.host.server;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.VirtualThreadPool;

/**
 * Serves this machine alone, and only under a loopback name. Its handler signs people in itself.
 */
public final class LoopbackServer implements AutoCloseable {
  public static final String ADDRESS = "127.0.0.1";

  /** Stopping a pool of ordinary threads would interrupt them, which closes the index's files. */
  private final Server jetty = new Server(new VirtualThreadPool());

  private final ServerConnector connector;

  /** Port 0 takes any free one. */
  public LoopbackServer(int port, Consumer<HttpCall> handler) {
    ServerConfig.requirePort(port);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    connector = new ServerConnector(jetty, 0, 1, new HttpConnectionFactory(http));
    connector.setHost(ADDRESS);
    connector.setPort(port);
    jetty.addConnector(connector);
    jetty.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback)
              throws IOException {
            HttpCall exchange = new HttpCall(request, response);
            if (admit(exchange)) {
              handler.accept(exchange);
            }
            exchange.finish(callback);
            return true;
          }
        });
    try {
      jetty.start();
    } catch (Exception e) {
      close();
      throw new RecollectException(
          "cannot listen on port %d (%s); choose another with --port"
              .formatted(port, requireNonNullElse(e.getCause(), e).getMessage()),
          e);
    }
  }

  public int port() {
    return connector.getLocalPort();
  }

  @Override
  public void close() {
    try {
      jetty.stop();
    } catch (Exception e) {
      throw new RecollectException(
          "the page's server did not stop; run `recollect daemon stop`", e);
    }
  }

  /** The port is not compared, so that a tunnel from another one works. */
  private static boolean admit(HttpCall exchange) throws IOException {
    String authority = exchange.header("Host").orElse("");
    if (!Set.of(ADDRESS, "localhost").contains(HostHeaderCheck.hostOf(authority))) {
      exchange.fail(403, "this page answers only to 127.0.0.1 and localhost");
    } else if (exchange
        .header("Origin")
        .filter(origin -> !origin.equalsIgnoreCase("http://" + authority))
        .isPresent()) {
      exchange.fail(403, "pages from another origin may not call this one");
    } else {
      return exchange.readBody();
    }
    return false;
  }
}
