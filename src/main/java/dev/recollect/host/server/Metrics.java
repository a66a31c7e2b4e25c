package dev.recollect.host.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.UnavailableException;
import dev.recollect.feature.indexing.SharedIndexUpdater;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.issue.Viewer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * What {@code /metrics} reports. Any member may read it, so it counts no entries and names nobody.
 */
final class Metrics {
  private static final Duration[] BUCKETS =
      LongStream.of(5, 25, 100, 250, 1000, 5000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  Metrics(Supplier<Storage> storage) {
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
    if (storage.get().index().isShared()) {
      Gauge.builder("recollect.index.backlog", () -> backlog(storage.get()))
          .description("How many changes have yet to reach the index; NaN in an outage")
          .register(registry);
    }
    Gauge.builder("recollect.model.loaded", () -> storage.get().model().name().isPresent() ? 1 : 0)
        .description("Whether search goes by meaning too")
        .register(registry);
    Gauge.builder("recollect.embedding", () -> storage.get().vectors().isBusy() ? 1 : 0)
        .description("Whether vectors are being made")
        .register(registry);
  }

  private static double backlog(Storage storage) {
    try {
      return (double) new SharedIndexUpdater(storage.archive(), storage.index()).backlog();
    } catch (UnavailableException _) {
      return Double.NaN;
    }
  }

  void record(String route, int status, Duration took) {
    Timer.builder("recollect.http.requests")
        .tag("route", route)
        .tag("status", String.valueOf(status))
        .serviceLevelObjectives(BUCKETS)
        .register(registry)
        .record(took);
  }

  void answer(HttpCall exchange) {
    if (exchange.viewer().role() == Viewer.Role.ANONYMOUS) {
      TeamServer.demandToken(exchange);
    } else {
      exchange.reply(
          200, "text/plain; version=0.0.4; charset=utf-8", registry.scrape().getBytes(UTF_8));
    }
  }
}
