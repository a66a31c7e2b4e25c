package dev.recollect.feature.knowledge.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Singletons;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Git;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.io.File;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One folder of knowledge. Paths are relative to it, and none can leave it. Thread-safe. */
public final class Store {
  /** Far above any file that people write, and small enough to hold as lines. */
  public static final long LARGEST_FILE = 32 << 20;

  public static final String ROOT_FILE = "phren.root.yaml";
  private static final Pattern SKIPPED =
      Pattern.compile("\\.git|node_modules|.*\\.(?:bak|lock|tmp[^/]*)");

  /** A file as it was listed. The stamp changes whenever the file does. */
  public record Listed(String path, String stamp, Instant modified, long size) {}

  private record Slot(String path, Class<?> type) {}

  /** A copy of the bytes would outlive a young collection, and so swell the heap at every write. */
  private record Written(long hash, MarkdownLines text) {}

  private record Loaded(String stamp, Object value) {}

  private final Singletons shared = new Singletons();

  /** The last file that was written, since writes come in runs. Guarded by {@link #writing}. */
  private @Nullable Written written;

  private final Path root;
  private final String name;
  private final ReentrantLock writing = new ReentrantLock();
  private final AtomicLong version = new AtomicLong();
  private final Map<Slot, SoftReference<Loaded>> cache = new ConcurrentHashMap<>();

  /** {@code name} goes into the ids of its notes. */
  Store(Path root, String name) {
    this.root = root;
    this.name = name;
  }

  /** A folder that is only read. */
  public static Store outside(Path folder) {
    return new Store(Path.of(FolderNames.real(FolderNames.of(folder))), FolderNames.of(folder));
  }

  /** State that all requests to this store share, made when it is first asked for. */
  public <T> T shared(Class<T> type, Supplier<T> maker) {
    return shared.get(type, maker);
  }

  public Path root() {
    return root;
  }

  public String name() {
    return name;
  }

  /** Grows with every change that this process makes to the shared files. */
  public long version() {
    return version.get();
  }

  public Path resolve(String path) {
    try {
      Path file = root.resolve(path).normalize();
      boolean linked = false;
      for (Path step = file;
          step != null && step.startsWith(root) && !step.equals(root);
          step = step.getParent()) {
        linked |=
            Files.isSymbolicLink(step)
                && !(Files.exists(step) && step.toRealPath().startsWith(root));
      }
      if (file.startsWith(root) && !linked) {
        return file;
      }
    } catch (InvalidPathException | IOException _) {
      // Reported below, like any other path that names nothing in the store.
    }
    throw new UsageException(
        "'%s' is not a path inside the knowledge store".formatted(Texts.cut(path, 100)));
  }

  public boolean has(String path) {
    return Files.exists(resolve(path));
  }

  /** Whether a project's own repository carries it, as in phren's project-local mode. */
  public boolean isInsideProject() {
    return !has(".git") && data(ROOT_FILE).path("installMode").asString("").equals("project-local");
  }

  /** Makes the folder a git repository. */
  public void startHistory(Environment environment) {
    root.toFile().mkdirs();
    Git.in(root, "init", "-q", "--initial-branch=main")
        .environment(environment.variables())
        .output();
  }

  /** Empty if the file is missing. */
  public MarkdownLines read(String path) {
    return load(path, MarkdownLines.class, MarkdownLines::of);
  }

  /**
   * A JSON or YAML file; a missing node if there is none. The result is shared, so copy it to
   * change it.
   */
  public JsonNode data(String path) {
    return load(
        path,
        JsonNode.class,
        bytes -> JsonAndYaml.parse(root.resolve(path).toString(), TextFiles.decode(bytes)));
  }

  /** Parses a file, or gives what was parsed from it if it has not changed since. */
  public <T> T load(String path, Class<T> type, Function<byte[], T> parser) {
    String stamp = stampOf(path);
    Slot slot = new Slot(path, type);
    SoftReference<Loaded> held = cache.get(slot);
    Loaded known = held == null ? null : held.get();
    if (known != null && known.stamp().equals(stamp)) {
      return type.cast(known.value());
    }
    T value = parser.apply(stamp.isEmpty() ? new byte[0] : bytes(path));
    cache.put(slot, new SoftReference<>(new Loaded(stamp, requireNonNull(value))));
    return value;
  }

  /** None if the file is missing. */
  public byte[] bytes(String path) {
    Path file = resolve(path);
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new RecollectException(
            "%s is larger than %d MB; split it".formatted(file, LARGEST_FILE >> 20));
      }
      return BoundedReads.bytes(file);
    } catch (NoSuchFileException _) {
      return new byte[0];
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  /** The names in a folder, in order, without links, locks and leftovers. */
  public List<String> names(String folder, boolean ofFolders) {
    try (Stream<Path> children = Files.list(resolve(folder))) {
      return children
          .filter(
              child ->
                  ofFolders
                      ? Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
                      : Files.isRegularFile(child, LinkOption.NOFOLLOW_LINKS))
          .map(child -> child.getFileName().toString())
          .filter(child -> !SKIPPED.matcher(child).matches())
          .sorted()
          .toList();
    } catch (NoSuchFileException | NotDirectoryException _) {
      return List.of();
    } catch (IOException e) {
      throw failure("list", folder, e);
    }
  }

  /** Every file below a folder, likewise. */
  public List<Listed> walk(String folder) {
    List<Listed> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          resolve(folder),
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(
                Path directory, BasicFileAttributes attributes) {
              return SKIPPED.matcher(String.valueOf(directory.getFileName())).matches()
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()
                  && !SKIPPED.matcher(file.getFileName().toString()).matches()) {
                files.add(
                    new Listed(
                        root.relativize(file).toString().replace(File.separatorChar, '/'),
                        stampOf(attributes),
                        attributes.lastModifiedTime().toInstant(),
                        attributes.size()));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw failure("list", folder, e);
    }
    files.sort(Comparator.comparing(Listed::path));
    return files;
  }

  /** Runs work while no other request of this process writes to the store. */
  public <T> T exclusively(Supplier<T> work) {
    writing.lock();
    try {
      return work.get();
    } finally {
      writing.unlock();
    }
  }

  /** Says that files were changed by other means, such as git. */
  public void touch() {
    version.incrementAndGet();
  }

  /**
   * Changes a file under its lock; one that is left without lines is deleted. Says whether anything
   * changed.
   */
  boolean edit(String path, UnaryOperator<MarkdownLines> change) {
    Path file = resolve(path);
    return exclusively(
        () -> {
          try (LockFile _ = LockFile.take(file)) {
            // A stamp can miss an edit of the same size within one tick of the clock; bytes cannot.
            byte[] present = bytes(path);
            Written last = written;
            MarkdownLines after =
                change.apply(
                    last != null && last.hash() == Hashes.of(present)
                        ? last.text()
                        : parsed(path, present));
            byte[] next = after.bytes();
            if (Arrays.equals(next, present)) {
              return false;
            }
            if (after.size() == 0) {
              Files.delete(file);
            } else {
              TextFiles.write(file, next);
              written = new Written(Hashes.of(next), after);
              cache.put(
                  new Slot(path, MarkdownLines.class),
                  new SoftReference<>(new Loaded(stampOf(path), after)));
            }
            cache
                .keySet()
                .removeIf(slot -> slot.path().equals(path) && slot.type() != MarkdownLines.class);
            return true;
          } catch (IOException e) {
            throw failure("write", path, e);
          }
        });
  }

  /** Adds a line to a log, without waiting for the disk. */
  void append(String path, String line) {
    Path file = resolve(path);
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(
          file,
          (line + "\n").getBytes(UTF_8),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw failure("write", path, e);
    }
  }

  RecollectException failure(String verb, String path, IOException cause) {
    return new RecollectException(
        "cannot %s %s (%s); check its permissions and the free space"
            .formatted(verb, root.resolve(path), cause),
        cause);
  }

  private MarkdownLines parsed(String path, byte[] present) {
    MarkdownLines cached = read(path);
    return Arrays.equals(cached.bytes(), present) ? cached : MarkdownLines.of(present);
  }

  private String stampOf(String path) {
    Path file = root.resolve(path);
    try {
      return file.toFile().exists()
          ? stampOf(Files.readAttributes(file, BasicFileAttributes.class))
          : "";
    } catch (IOException _) {
      return "";
    }
  }

  private static String stampOf(BasicFileAttributes file) {
    return file.size()
        + ":"
        + file.lastModifiedTime().to(TimeUnit.NANOSECONDS)
        + ":"
        + Objects.hashCode(file.fileKey());
  }
}
