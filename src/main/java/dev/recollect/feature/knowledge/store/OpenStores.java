package dev.recollect.feature.knowledge.store;

import dev.recollect.base.config.Environment;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.indexing.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all requests share: the open stores, and who wants to hear of changes to them. */
public final class OpenStores {
  /** Something happened that a custom hook may wait for, such as {@code post-finding}. */
  public record Event(String name, @Nullable String project, Map<String, String> variables) {}

  private final Storage storage;

  private final Map<Path, Store> stores = new ConcurrentHashMap<>();
  private final List<BiConsumer<StoreAccess, Event>> listeners = new CopyOnWriteArrayList<>();
  private final List<Consumer<StoreAccess>> writeListeners = new CopyOnWriteArrayList<>();

  private OpenStores(Storage storage) {
    this.storage = storage;
  }

  public static OpenStores of(Storage storage) {
    return storage.shared().get(OpenStores.class, () -> new OpenStores(storage));
  }

  /** Listeners run on the request's thread, and must not throw. */
  public void listen(BiConsumer<StoreAccess, Event> listener) {
    listeners.add(listener);
  }

  /** Likewise, after every change to a store's files. */
  public void listenForWrites(Consumer<StoreAccess> listener) {
    writeListeners.add(listener);
  }

  void written(StoreAccess access) {
    writeListeners.forEach(listener -> listener.accept(access));
  }

  Storage storage() {
    return storage;
  }

  void announce(StoreAccess access, Event event) {
    listeners.forEach(listener -> listener.accept(access, event));
  }

  /**
   * A store is named by its place under the user's folders, so that ids are the same on their other
   * machines.
   */
  Store open(Path folder, Environment environment) {
    return stores.computeIfAbsent(
        real(folder),
        root -> {
          Path home = real(environment.userHome());
          return new Store(
              root,
              root.equals(real(environment.dataHome().resolve("knowledge")))
                  ? ""
                  : root.startsWith(home)
                      ? "~/" + FolderNames.relative(home, root)
                      : root.toString());
        });
  }

  /** With links resolved as far as it exists. */
  private static Path real(Path folder) {
    Path whole = folder.toAbsolutePath().normalize();
    try {
      return whole.toRealPath();
    } catch (IOException _) {
      return whole.getParent() == null
          ? whole
          : real(whole.getParent()).resolve(whole.getFileName());
    }
  }
}
