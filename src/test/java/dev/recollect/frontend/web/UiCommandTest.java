package dev.recollect.frontend.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import java.io.IOException;
import java.net.CookieManager;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class UiCommandTest {
  @Test
  void servesUntilItsClientIsStoppedAndGivesTheBrowserATicket(@TempDir Path scratch)
      throws Exception {
    try (Product user = new Product(scratch);
        HttpClient http = HttpClient.newBuilder().cookieHandler(new CookieManager()).build()) {
      Path opened = user.home().resolve("opened");
      Process ui =
          user.set("BROWSER", "echo >\"$HOME/opened\"").start(user.home(), "ui", "--port", "0");
      URI address = URI.create(ui.inputReader(UTF_8).readLine());
      assertThat(
              http.send(
                      HttpRequest.newBuilder(address).build(),
                      HttpResponse.BodyHandlers.discarding())
                  .headers()
                  .firstValue("Set-Cookie"))
          .isPresent();
      for (String view :
          List.of(
              "/",
              "/conversations",
              "/projects",
              "/project?project=global",
              "/issues",
              "/review",
              "/graph",
              "/overview",
              "/skills",
              "/hooks")) {
        assertThat(
                http.send(
                        HttpRequest.newBuilder(address.resolve(view)).build(),
                        HttpResponse.BodyHandlers.ofString())
                    .body())
            .as(view + " in a new home")
            .contains("class=\"empty\"");
      }
      Product.eventually("the browser starts", () -> opened.toFile().length() > 0);
      assertThat(Files.readString(opened))
          .startsWith(address.resolve("/?token=").toString())
          .doesNotContain(address.getQuery());
      assertThat(user.call("ui", "--no-open", "--port", String.valueOf(address.getPort())).err())
          .contains("choose another with --port");
      ui.destroy();
      Product.eventually("the port is free", () -> isFree(address.getPort()));
    }
  }

  private static boolean isFree(int port) {
    try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
