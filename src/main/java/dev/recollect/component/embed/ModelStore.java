package dev.recollect.component.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import tools.jackson.core.JacksonException;

/** The models on this machine, and the way to get more. Threads and processes may share it. */
public final class ModelStore {
  public static final String DEFAULT = "Xenova/all-MiniLM-L6-v2";

  private static final Pattern HUB_NAME = Pattern.compile("\\w[\\w.-]{0,95}(?:/\\w[\\w.-]{0,95})?");

  /** Written last: a line of size and name for each file. Without it, a download is unfinished. */
  private static final String MANIFEST = ".complete";

  /** A file lock excludes other processes only. */
  private static final Map<Path, ReentrantLock> DOWNLOADS = new ConcurrentHashMap<>();

  private final Environment environment;

  public ModelStore(Environment environment) {
    this.environment = environment;
  }

  /** Hears how many of a file's bytes have arrived. */
  @FunctionalInterface
  public interface Listener {
    void progress(String file, long done, long total);
  }

  /** The folder of a model that needs no download. Never uses the network. */
  public Optional<Path> cached(String nameOrFolder) {
    if (!HUB_NAME.matcher(nameOrFolder).matches()) {
      return Optional.of(environment.resolve(nameOrFolder)).filter(Files::isDirectory);
    }
    // The download comes first, so that a name means the same in every working directory.
    return Optional.of(folderOf(nameOrFolder))
        .filter(ModelStore::isComplete)
        .or(
            () ->
                Optional.of(environment.resolve(nameOrFolder))
                    .filter(folder -> Files.isRegularFile(folder.resolve(ModelFolder.TOKENIZER))));
  }

  /** The model's folder, after downloading whatever it lacks. */
  public Path fetch(String name, Listener listener) {
    return cached(name).orElseGet(() -> download(name, listener));
  }

  private Path download(String name, Listener listener) {
    if (!HUB_NAME.matcher(name).matches()) {
      throw new UsageException(
          "The model '%s' is neither a folder nor a Hugging Face name such as %s."
              .formatted(Texts.cut(name, 200), DEFAULT));
    }
    if (environment
        .variable("HF_HUB_OFFLINE")
        .filter(value -> value.matches("(?i)1|true|yes|on"))
        .isPresent()) {
      throw new RecollectException(
          "The model %s is not downloaded, and HF_HUB_OFFLINE is set. Unset it, or set RECOLLECT_MODEL to a folder that holds the model."
              .formatted(name));
    }
    HubClient hub = new HubClient(environment, name);
    Path folder = folderOf(name);
    ReentrantLock threads = DOWNLOADS.computeIfAbsent(folder, _ -> new ReentrantLock());
    threads.lock();
    try (FileChannel lock =
            FileChannel.open(
                Files.createDirectories(folder).resolve(".lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        FileLock _ = lock.lock()) {
      if (!isComplete(folder)) {
        downloadFiles(hub, new ModelFolder(name, folder), listener);
      }
      return folder;
    } catch (IOException | JacksonException e) {
      throw new RecollectException(
          "Cannot download %s from %s: %s".formatted(name, hub.host(), explain(e)), e);
    } finally {
      threads.unlock();
    }
  }

  private static void downloadFiles(HubClient hub, ModelFolder model, Listener listener)
      throws IOException {
    List<HubClient.Listing> files = new ArrayList<>(List.of(hub.describe(ModelFolder.CONFIG)));
    for (String file :
        List.of(
            ModelFolder.MODULES, ModelFolder.POOLING, ModelFolder.LENGTH, ModelFolder.PROMPTS)) {
      firstOf(hub, List.of(file)).ifPresent(files::add);
    }
    for (HubClient.Listing settings : files) {
      hub.download(settings, model.path(), listener);
    }
    HubClient.Listing weights =
        firstOf(hub, model.isTransformer() ? ModelFolder.graphs() : ModelFolder.TABLES)
            .orElseThrow(() -> ModelFolder.noWeights(model.name()));
    files.add(hub.describe(ModelFolder.TOKENIZER));
    files.add(weights);
    // A large graph keeps its weights in a file beside it.
    firstOf(hub, List.of(weights.file() + "_data")).ifPresent(files::add);
    StringBuilder manifest = new StringBuilder();
    for (HubClient.Listing listing : files) {
      hub.download(listing, model.path(), listener);
      manifest
          .append(Files.size(model.path().resolve(listing.file())))
          .append(' ')
          .append(listing.file())
          .append('\n');
    }
    TextFiles.write(model.path().resolve(MANIFEST), manifest.toString().getBytes(UTF_8));
  }

  private static Optional<HubClient.Listing> firstOf(HubClient hub, List<String> files)
      throws IOException {
    for (String file : files) {
      try {
        return Optional.of(hub.describe(file));
      } catch (HubClient.Refusal refusal) {
        // Some mirrors forbid what they do not hold.
        if (refusal.status() != 404 && refusal.status() != 403) {
          throw refusal;
        }
      }
    }
    return Optional.empty();
  }

  private static String explain(Exception failure) {
    return switch (failure) {
      case HubClient.Refusal refusal when refusal.status() == 404 ->
          "it is not there, or lacks config.json or tokenizer.json (HTTP 404). Check the name.";
      case HubClient.Refusal refusal ->
          "access was refused (HTTP %s). Check the name; a private or gated model needs HF_TOKEN."
              .formatted(refusal.status());
      case SSLException _ ->
          "the secure connection failed (%s). If your network has its own certificates, name them in SSL_CERT_FILE."
              .formatted(failure.getMessage());
      case FileSystemException _ ->
          "cannot write %s. Check the cache's permissions and free space."
              .formatted(failure.getMessage());
      default ->
          "%s (%s). Check the connection and HTTPS_PROXY; the download resumes where it stopped."
              .formatted(failure.getMessage(), failure.getClass().getSimpleName());
    };
  }

  private Path folderOf(String name) {
    return environment.cache().resolve("models").resolve(name.replace("/", "--"));
  }

  private static boolean isComplete(Path folder) {
    try {
      List<String> lines = TextFiles.read(folder.resolve(MANIFEST)).lines().toList();
      for (String line : lines) {
        String file = line.substring(line.indexOf(' ') + 1);
        if (!line.equals(Files.size(folder.resolve(file)) + " " + file)) {
          return false;
        }
      }
      return !lines.isEmpty();
    } catch (IOException | InvalidPathException _) {
      return false;
    }
  }
}
