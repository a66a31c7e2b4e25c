package dev.recollect.feature.knowledge.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.git.Git;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.SyncWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A store's git repository, held by one sync at a time. It is never left in the middle of a merge
 * or a rebase.
 */
final class StoreRepository implements AutoCloseable {
  private static final Duration NETWORK = Duration.ofMinutes(2);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** How long a git that outlived its sync gets to finish. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /**
   * A process has one lock on a file, and closing any channel to it lets go. So threads queue here
   * first.
   */
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

  /** A file that differs between two trees. An absent side has the mode 000000. */
  record Change(String path, String oldMode, String newMode, String oldBlob, String newBlob) {
    boolean isRemoval() {
      return newMode.equals("000000");
    }
  }

  private final Store store;
  private final Map<String, String> variables;
  private final Path gitFolder;
  private final Semaphore turn;
  private final FileChannel lock;

  StoreRepository(StoreAccess access, Store store) {
    this.store = store;
    this.variables = new HashMap<>(access.caller().environment().variables());
    this.gitFolder =
        Path.of(
            value("rev-parse", "--absolute-git-dir")
                .orElseThrow(
                    () ->
                        new RecollectException(
                            store.root()
                                + "/.git is damaged; restore it, or move it away to start a new history")));
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      variables.putIfAbsent(
          "GIT_" + role + "_NAME", value("config", "user.name").orElseGet(access::actor));
      variables.putIfAbsent(
          "GIT_" + role + "_EMAIL",
          value("config", "user.email").orElseGet(() -> access.actor() + "@" + access.machine()));
    }
    turn = TURNS.computeIfAbsent(gitFolder, _ -> new Semaphore(1));
    if (!within(PATIENCE, turn::tryAcquire)) {
      throw busy();
    }
    try {
      lock = take();
    } catch (IOException e) {
      turn.release();
      throw RecollectException.cannot("write in", gitFolder, e);
    } catch (RuntimeException e) {
      turn.release();
      throw e;
    }
  }

  Store store() {
    return store;
  }

  Git git(String subcommand, String... options) {
    return Git.in(store.root(), subcommand, options).environment(variables);
  }

  Optional<String> value(String subcommand, String... options) {
    return Optional.of(git(subcommand, options).run())
        .filter(Git.Result::succeeded)
        .map(result -> result.output().strip())
        .filter(text -> !text.isEmpty());
  }

  Optional<String> head() {
    return value("rev-parse", "-q", "--verify", "HEAD");
  }

  /** Throws if a person or another tool left the repository halfway through something. */
  String branch() {
    Optional<String> branch = value("symbolic-ref", "-q", "--short", "HEAD");
    if (branch.isEmpty()
        || Stream.of("MERGE_HEAD", "rebase-merge", "rebase-apply")
            .anyMatch(name -> Files.exists(gitFolder.resolve(name)))) {
      throw new RecollectException(
          "%s is in the middle of a merge or rebase, or on no branch; finish or abort that with git, then sync again"
              .formatted(store.root()));
    }
    return branch.get();
  }

  /**
   * Commits every change, and says which files those were. With {@code merged}, the commit has it
   * as a second parent.
   */
  List<String> commit(String message, Optional<String> merged) {
    Optional<String> head = head();
    git("add", "-A").output();
    String tree = git("write-tree").output().strip();
    List<String> files = changes(head, tree).stream().map(Change::path).toList();
    if (!files.isEmpty() || merged.isPresent()) {
      String commit =
          git(
                  "commit-tree",
                  Stream.concat(
                          Stream.of("--no-gpg-sign", tree),
                          Stream.concat(head.stream(), merged.stream())
                              .flatMap(parent -> Stream.of("-p", parent)))
                      .toArray(String[]::new))
              .input(message + "\n")
              .output()
              .strip();
      git("update-ref", "HEAD", commit, head.orElse("")).output();
    }
    return files;
  }

  List<Change> changes(Optional<String> from, String to) {
    String[] fields =
        git(
                "diff-tree",
                "-r",
                "-z",
                "--no-renames",
                from.orElseGet(() -> git("mktree").output().strip()),
                to)
            .output()
            .split("\0", -1);
    List<Change> changes = new ArrayList<>();
    for (int at = 0; at + 1 < fields.length; at += 2) {
      String[] parts = fields[at].substring(1).split(" ", -1);
      changes.add(new Change(fields[at + 1], parts[0], parts[1], parts[2], parts[3]));
    }
    return changes;
  }

  /** Empty for the absent side of a change. */
  byte[] blob(String id) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (!id.matches("0+")) {
      git("cat-file", "blob", id).stream(
          output -> bytes.writeBytes(output.readNBytes((int) Store.LARGEST_FILE + 1)));
    }
    return bytes.toByteArray();
  }

  /** Where a branch is exchanged: its upstream, else the same name at the first remote. */
  record Upstream(String remote, String branch) {
    String tracking() {
      return "refs/remotes/" + remote + "/" + branch;
    }
  }

  Optional<Upstream> upstream() {
    String branch = branch();
    List<String> remotes = git("remote").output().lines().toList();
    return value("config", "branch." + branch + ".remote")
        .filter(remotes::contains)
        .or(() -> remotes.contains("origin") ? Optional.of("origin") : remotes.stream().findFirst())
        .map(
            remote ->
                new Upstream(
                    remote,
                    value("config", "branch." + branch + ".merge")
                        .map(ref -> ref.replaceFirst("^refs/heads/", ""))
                        .orElse(branch)));
  }

  /** Makes this the remote, and follows its default branch if it has one. */
  void connect(String url) {
    List<String> heads =
        ask(url, git("ls-remote", "--symref").revisions(List.of(url, "HEAD")))
            .lines()
            .filter(line -> line.startsWith("ref: "))
            .toList();
    git("remote", value("config", "remote.origin.url").isPresent() ? "set-url" : "add", "origin")
        .revisions(List.of(url))
        .output();
    git("config", "branch." + branch() + ".remote", "origin").output();
    git(
            "config",
            "branch." + branch() + ".merge",
            heads.isEmpty() ? "refs/heads/" + branch() : heads.getFirst().split("\\s", -1)[1])
        .output();
  }

  /** The remote's newest commit; none if it lacks the branch. */
  Optional<String> fetch(Upstream upstream) {
    ask(
        addressOf(upstream),
        git("fetch", "-q", "--no-tags", "--prune", "--no-recurse-submodules")
            .revisions(
                List.of(
                    upstream.remote(), "+refs/heads/*:refs/remotes/" + upstream.remote() + "/*")));
    return value("rev-parse", "-q", "--verify", upstream.tracking());
  }

  String addressOf(Upstream upstream) {
    return value("config", "remote." + upstream.remote() + ".url").orElse(upstream.remote());
  }

  private static String ask(String address, Git command) {
    Git.Result result = command.timeout(NETWORK).run();
    if (!result.succeeded()) {
      throw RemoteFailure.of(address, result);
    }
    return result.output();
  }

  Git.Result push(Upstream upstream) {
    return git("push", "-q")
        .revisions(List.of(upstream.remote(), "HEAD:refs/heads/" + upstream.branch()))
        .timeout(NETWORK)
        .run();
  }

  @Override
  public void close() {
    try (lock) {
      lock.truncate(0);
    } catch (IOException e) {
      throw RecollectException.cannot("release the lock in", gitFolder, e);
    } finally {
      turn.release();
    }
  }

  /**
   * The system lets go of the lock when its owner dies. A byte in the file says that the last owner
   * did.
   */
  private FileChannel take() throws IOException {
    FileChannel channel =
        FileChannel.open(
            gitFolder.resolve("recollect-sync"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    try {
      if (!within(PATIENCE, () -> tryLock(channel))) {
        throw busy();
      }
      if (channel.size() > 0) {
        clearLocksOfDeadGit();
      }
      channel.write(ByteBuffer.wrap(new byte[] {'1'}), 0);
      Path excludes = gitFolder.resolve("info/exclude");
      String present = Files.exists(excludes) ? TextFiles.read(excludes) : "";
      List<String> missing =
          SyncWriter.LOCAL_PATTERNS.stream()
              .filter(pattern -> present.lines().noneMatch(pattern::equals))
              .toList();
      if (!missing.isEmpty()) {
        TextFiles.write(
            excludes, (present + "\n" + String.join("\n", missing) + "\n").getBytes(UTF_8));
      }
      return channel;
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private void clearLocksOfDeadGit() throws IOException {
    List<Path> locks;
    try (Stream<Path> top = Files.list(gitFolder);
        Stream<Path> refs = Files.walk(gitFolder.resolve("refs"))) {
      locks = Stream.concat(top, refs).filter(file -> file.toString().endsWith(".lock")).toList();
    }
    if (!within(GRACE, () -> locks.stream().noneMatch(Files::exists))) {
      for (Path file : locks) {
        Files.deleteIfExists(file);
      }
    }
  }

  private KnowledgeException busy() {
    return new KnowledgeException(
        KnowledgeException.Code.TIMEOUT,
        "another sync of %s is running; try again when it is done".formatted(store.root()));
  }

  private static boolean tryLock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean within(Duration limit, BooleanSupplier done) {
    for (Instant deadline = Instant.now().plus(limit);
        !done.getAsBoolean();
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos())) {
      if (Instant.now().isAfter(deadline)) {
        return false;
      }
    }
    return true;
  }
}
