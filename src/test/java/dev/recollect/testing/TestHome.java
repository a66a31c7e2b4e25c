package dev.recollect.testing;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Json;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.maintenance.IndexOperation;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.feature.operation.ServiceLocator;
import dev.recollect.feature.search.SearchRequest;
import dev.recollect.feature.search.SearchResult;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.host.daemon.Services;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A user whose data home is opened in this process, which is much quicker than a {@link Product}.
 */
public final class TestHome implements AutoCloseable {
  public static final Path CACHE =
      Path.of(System.getProperty("recollect.test.cache", "target/test-cache")).toAbsolutePath();

  private final Path home;
  private final Map<String, String> variables = new HashMap<>();
  private Notices notices = new Notices();
  private Services services;

  public TestHome(Path scratch) {
    try {
      home = Files.createDirectories(scratch.resolve("Zoë Dev")).toRealPath();
      Files.createDirectories(dataHome());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    set("HOME", home.toString())
        .set("XDG_CACHE_HOME", CACHE.toString())
        .set("TZ", "UTC")
        .set("RECOLLECT_MODEL", "none");
  }

  public Path path() {
    return home;
  }

  public Path dataHome() {
    return home.resolve(".recollect");
  }

  public TestHome set(String variable, String value) {
    variables.put(variable, value);
    return this;
  }

  public Services services() {
    if (services == null) {
      services = Services.open(dataHome(), CACHE.resolve("recollect"), true);
    }
    return services;
  }

  public OperationRunner runner() {
    return runnerOver(this::services);
  }

  public static OperationRunner runnerOver(Supplier<Services> services) {
    return new OperationRunner(
        new ServiceLocator() {
          @Override
          public <T> T get(Class<T> service, Environment environment) {
            return services.get().get(service);
          }

          @Override
          public boolean isWritable() {
            return services.get().get(Storage.class).writable();
          }
        });
  }

  public <R> R run(Caller caller, Operation<R> operation) {
    return runner().run(caller, operation);
  }

  public KnowledgeServices knowledge(Caller caller) {
    return services().get(Knowledge.class).servicesFor(caller);
  }

  public Caller caller() {
    return callerIn(home);
  }

  public Caller callerIn(Path directory) {
    return new Caller(
        Settings.of(new Environment(variables, directory)),
        Caller.Patience.PERSON,
        notices,
        UUID.randomUUID().toString());
  }

  /** What callers were told since this was last asked. */
  public List<String> takeNotices() {
    List<String> said = notices.messages();
    notices = new Notices();
    return said;
  }

  public Indexer.Report index(Indexer.Flag... flags) {
    return run(
        caller(),
        new IndexOperation(new Indexer.Request(Indexer.Source.AGENT, null, Set.of(flags))));
  }

  public Indexer.Report indexIn(Path directory, Indexer.Flag... flags) {
    return run(
        callerIn(directory),
        new IndexOperation(new Indexer.Request(Indexer.Source.ALL, null, Set.of(flags))));
  }

  public List<Hit> search(String query) {
    return searchIn(home, query);
  }

  /** Filters are pairs of a name and a value, as in a batch request. */
  public List<Hit> searchIn(Path directory, String query, Object... filters) {
    return result(directory, query, filters).hits();
  }

  public SearchResult result(Path directory, String query, Object... filters) {
    Map<Object, Object> request = new HashMap<>(Map.of("query", query));
    for (int i = 0; i < filters.length; i += 2) {
      request.put(filters[i], filters[i + 1]);
    }
    return run(callerIn(directory), Json.MAPPER.convertValue(request, SearchRequest.class));
  }

  public List<Hit> stored(SourceType type) {
    List<Hit> hits = new ArrayList<>();
    run(caller(), new Lookup.Export(type, hits::add));
    return hits;
  }

  /** The files of the data home whose bytes hold this text, in any letter case. */
  public List<Path> filesHolding(String text) throws IOException {
    List<Path> holding = new ArrayList<>();
    try (Stream<Path> files = Files.walk(dataHome())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String bytes =
            new String(Files.readAllBytes(file), java.nio.charset.StandardCharsets.ISO_8859_1);
        if (bytes.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT))) {
          holding.add(dataHome().relativize(file));
        }
      }
    } catch (NoSuchFileException e) {
      if (!Files.isDirectory(dataHome())) {
        throw e;
      }
      // The index merged meanwhile, and the text could have moved to a file that was not listed.
      return filesHolding(text);
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof NoSuchFileException && Files.isDirectory(dataHome())) {
        return filesHolding(text);
      }
      throw e;
    }
    return holding;
  }

  /** Closes the data home; the next call opens it again, as a new daemon would. */
  @Override
  public void close() {
    if (services != null) {
      services.close();
      services = null;
    }
  }
}
