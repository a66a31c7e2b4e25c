package dev.recollect.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * How long the page's lists and a 5,000-turn conversation take in a large history, beside a small
 * one.
 */
final class WebBenchmark implements Benchmark {
  private static final int LONG_CONVERSATION = 5_000;
  private static final int WARM_UP = 60;
  private static final int RUNS = 41;

  @Override
  public void run(Bench bench) throws Exception {
    try (HttpClient http = HttpClient.newBuilder().cookieHandler(new CookieManager()).build()) {
      URI small = serve(bench, 1_500, HistoryBrowser.TURNS_PER_PAGE);
      URI large = serve(bench, bench.turns, LONG_CONVERSATION);
      fetch(http, small);
      fetch(http, large);
      String smallTurn = firstTurn(http, small);
      String largeTurn = firstTurn(http, large);
      for (String address :
          List.of(
              "/conversation?turn=FIRST",
              "/conversation?turn=FIRST&page=250",
              "/conversations",
              "/",
              "/overview")) {
        List<Double> inSmall = new ArrayList<>();
        List<Double> inLarge = new ArrayList<>();
        for (int run = 0; run < WARM_UP + RUNS; run++) {
          inSmall.add(
              Bench.seconds(() -> fetch(http, small.resolve(address.replace("FIRST", smallTurn)))));
          inLarge.add(
              Bench.seconds(() -> fetch(http, large.resolve(address.replace("FIRST", largeTurn)))));
        }
        double baseline = Bench.median(inSmall.subList(WARM_UP, WARM_UP + RUNS));
        double measured = Bench.median(inLarge.subList(WARM_UP, WARM_UP + RUNS));
        bench.report(
            address,
            "%.1f ms = %.2f x (%.1f ms in the small history)",
            1e3 * measured,
            measured / baseline,
            1e3 * baseline);
      }
      String first = fetch(http, large.resolve("/"));
      long bytes = first.getBytes(UTF_8).length;
      for (String asset :
          Pattern.compile("/assets/[^\"#]+")
              .matcher(first)
              .results()
              .map(MatchResult::group)
              .distinct()
              .toList()) {
        bytes += fetch(http, large.resolve(asset)).getBytes(UTF_8).length;
      }
      bench.report("first load, with the highlighter", "%,d KB, uncompressed", bytes / 1000);
    }
  }

  private static URI serve(Bench bench, int turns, int inConversation) throws IOException {
    Product user = bench.newUser().set("RECOLLECT_MODEL", "none");
    new GeneratedHistory(bench).writeTo(user.home(), turns);
    TestConversation talk =
        new TestConversation(user.home(), "measured", user.home())
            .at(TestConversation.HOUR_AGO.minus(Duration.ofDays(10)));
    for (int turn = 0; turn < inConversation; turn++) {
      talk.asks("Move table %d to the new schema".formatted(turn))
          .runs("make migrate", "1 table moved")
          .answers("Moved it, and **checked** its `rows`. ".repeat(20));
    }
    talk.save();
    user.run("index");
    return URI.create(
        user.start(user.home(), "ui", "--no-open", "--port", "0").inputReader(UTF_8).readLine());
  }

  /** The id by which the page's own links open the measured conversation. */
  private static String firstTurn(HttpClient http, URI page)
      throws IOException, InterruptedException {
    return Pattern.compile("id=\"(t[0-9a-f]{16})\"")
        .matcher(fetch(http, page.resolve("/conversation?turn=measured")))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static String fetch(HttpClient http, URI address)
      throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).isEqualTo(200);
    return response.body();
  }
}
