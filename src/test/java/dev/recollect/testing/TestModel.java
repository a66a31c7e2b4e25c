package dev.recollect.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.component.embed.ModelStore;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The default embedding model, downloaded once for all tests. */
public final class TestModel {
  private TestModel() {}

  /** Its folder; skips the test if it cannot be had. */
  public static Path folder() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.put("XDG_CACHE_HOME", TestHome.CACHE.toString());
    ModelStore store = new ModelStore(new Environment(variables, TestHome.CACHE));
    try {
      return store
          .cached(ModelStore.DEFAULT)
          .orElseGet(() -> store.fetch(ModelStore.DEFAULT, (_, _, _) -> {}));
    } catch (RecollectException e) {
      return abort("the default model cannot be downloaded: " + e.getMessage());
    }
  }
}
