package dev.recollect.testing;

import dev.recollect.compat.fusional.tool.RegistryTools;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.frontend.web.TeamPage;
import dev.recollect.host.server.ServerConfig;
import dev.recollect.host.server.ServerHome;
import dev.recollect.host.server.ServerLog;
import dev.recollect.host.server.TeamServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A team server in this process. It opens at its first use, and again after {@link #close}. */
public final class TestServer implements AutoCloseable {
  /** Jetty would announce each start and stop. A logger's level lasts while it is held. */
  private static final Logger JETTY = Logger.getLogger("org.eclipse.jetty");

  private final TestHome home;
  private final List<String> log = new CopyOnWriteArrayList<>();
  private TeamServer server;
  private int port;

  public TestServer(Path scratch) {
    this(scratch, Map.of());
  }

  public TestServer(Path scratch, Map<String, String> variables) {
    JETTY.setLevel(Level.WARNING);
    home = new TestHome(scratch);
    variables.forEach(home::set);
  }

  public TestServer set(String variable, String value) {
    home.set(variable, value);
    return this;
  }

  public TestHome home() {
    return home;
  }

  /** Starts it unless it runs. It keeps its port over a restart. */
  public int port() {
    if (server == null) {
      TeamServer opened =
          TeamServer.open(
              ServerConfig.of(home.caller().settings(), null, port, false),
              new ServerLog(log::add));
      try {
        port =
            opened.listen(
                Stream.concat(
                        Stream.of(RegistryTools.route(opened)), TeamPage.routes(opened).stream())
                    .toList());
      } catch (RuntimeException e) {
        opened.close();
        throw e;
      }
      server = opened;
    }
    return port;
  }

  public McpHttp stranger() {
    return new McpHttp(port(), null);
  }

  public McpHttp member(String user, String team) {
    String token = token(user, team, false);
    return new McpHttp(port(), token);
  }

  public McpHttp admin() {
    String token = token("root", null, true);
    return new McpHttp(port(), token);
  }

  public void revoke(String user) {
    withArchive(archive -> new Tokens(archive).revoke(Viewer.SOLE_USER, user));
  }

  /** Works beside the server, as a command does. */
  public <T> T withArchive(Function<Archive, T> work) {
    return new ServerHome(home.caller().environment()).with(work);
  }

  public List<String> log() {
    return List.copyOf(log);
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
      server = null;
    }
  }

  public String token(String user, String team, boolean admin) {
    return withArchive(archive -> new Tokens(archive).create(Viewer.SOLE_USER, user, team, admin))
        .token();
  }
}
