package dev.recollect.feature.knowledge.store;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Reads {@code stores.yaml}. */
public final class StoresFile {
  public static final String FILE = "stores.yaml";

  private StoresFile() {}

  public static List<JsonNode> entriesOf(Store primary) {
    JsonNode file = primary.data(FILE);
    return (file.isArray() ? file : file.path("stores")).valueStream().toList();
  }

  static List<RegisteredStore> of(Store primary, Settings settings, Function<Path, Store> opener) {
    Environment atStore = settings.environment().in(primary.root());
    Map<Store, RegisteredStore> registeredStores = new LinkedHashMap<>();
    registeredStores.put(
        primary,
        new RegisteredStore(
            "primary", "personal", primary, RegisteredStore.Role.PRIMARY, false, null, List.of()));
    for (JsonNode entry : entriesOf(primary)) {
      String role = JsonAndYaml.text(entry.path("role")).orElse("readonly");
      // The file is synced, so its primary entry may hold another machine's path.
      Store store =
          role.equalsIgnoreCase("primary")
              ? primary
              : JsonAndYaml.text(entry.path("path"))
                  .map(atStore::resolve)
                  .map(opener)
                  .orElseThrow(
                      () ->
                          new RecollectException(
                              "a store in %s has no path; add one"
                                  .formatted(primary.resolve(FILE))));
      String name =
          JsonAndYaml.text(entry.path("name")).orElse(String.valueOf(store.root().getFileName()));
      RegisteredStore.Role kind =
          store.equals(primary)
              ? RegisteredStore.Role.PRIMARY
              : role.equalsIgnoreCase("team")
                  ? RegisteredStore.Role.TEAM
                  : RegisteredStore.Role.READONLY;
      registeredStores.put(
          store,
          new RegisteredStore(
              JsonAndYaml.text(entry.path("id")).orElse(name),
              name,
              store,
              kind,
              kind == RegisteredStore.Role.READONLY
                  || entry.path("sync").asString("").equals("pull-only"),
              JsonAndYaml.text(entry.path("remote")).orElse(null),
              kind == RegisteredStore.Role.PRIMARY
                  ? List.of()
                  : JsonAndYaml.strings(entry.path("projects"))));
    }
    for (Path folder : settings.paths(Options.EXTRA_STORES)) {
      String name = String.valueOf(folder.getFileName());
      registeredStores.computeIfAbsent(
          opener.apply(folder),
          store ->
              new RegisteredStore(
                  name, name, store, RegisteredStore.Role.READONLY, true, null, List.of()));
    }
    return List.copyOf(registeredStores.values());
  }
}
