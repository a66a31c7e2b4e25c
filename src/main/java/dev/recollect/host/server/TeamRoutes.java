package dev.recollect.host.server;

import com.fasterxml.jackson.annotation.Nulls;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Json;
import dev.recollect.feature.issue.ChangeFeed;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.operation.Operation;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** What a machine that has joined asks of the server: changes, and its own writes. */
final class TeamRoutes {
  /** A newer client may send more fields, but no list holds a null. */
  private static final JsonMapper BODIES =
      Json.MAPPER
          .rebuild()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .changeDefaultNullHandling(nulls -> nulls.withContentNulls(Nulls.FAIL))
          .build();

  private TeamRoutes() {}

  static List<HttpRoute> of(TeamServer server) {
    return List.of(
        route(server, ChangeFeed.PATH, ChangeFeed.Position.class, _ -> {}),
        route(
            server,
            ChangeFeed.REMEMBER_PATH,
            SolvedIssues.Draft.class,
            draft -> requireAll(draft.symptoms(), draft.rootCause(), draft.fix())),
        route(
            server,
            ChangeFeed.REVISE_PATH,
            SolvedIssues.Revision.class,
            revision -> requireAll(revision.siId(), revision.action())));
  }

  private static <Q extends Operation<?>> HttpRoute route(
      TeamServer server, String path, Class<Q> shape, Consumer<Q> check) {
    return new HttpRoute(
        path,
        HttpRoute.Guard.BEARER,
        exchange -> {
          if (!exchange.requireJsonPost()) {
            return;
          }
          try {
            Q request = BODIES.readValue(exchange.body(), shape);
            requireAll(request);
            check.accept(request);
            Operation<?> operation = request;
            exchange.replyJson(
                200, server.runner(exchange.viewer()).run(server.caller(exchange), operation));
          } catch (JacksonException _) {
            exchange.fail(400, "the body is not the JSON that this path takes");
          } catch (RecollectException e) {
            // One with a cause is the storage's failure, which is worth another try.
            if (e.getCause() != null || e instanceof UnavailableException) {
              throw e;
            }
            exchange.fail(400, String.valueOf(e.getMessage()));
          }
        });
  }

  /** JSON can leave out what the types say is there. */
  private static void requireAll(@Nullable Object... values) {
    if (Stream.of(values).anyMatch(Objects::isNull)) {
      throw new UsageException("the body lacks a required field");
    }
  }
}
