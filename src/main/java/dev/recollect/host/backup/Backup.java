package dev.recollect.host.backup;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.Help;
import dev.recollect.base.wire.Version;
import dev.recollect.component.archive.ArchiveFiles;
import dev.recollect.component.archive.ForgottenList;
import dev.recollect.component.code.IgnoreRules;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.host.server.ServerHome;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;

/** The {@code backup} operation. Searches and writes go on meanwhile. */
public final class Backup {
  static final String ARCHIVE = "archive.db";
  static final String KNOWLEDGE = "knowledge";
  static final String SERVER = "server";

  /** Everything in a home that cannot be made again, but for the three above. */
  private static final List<String> PLAIN =
      List.of(
          "config.toml",
          IgnoreRules.FILE,
          IgnoreRules.FRIDAI_FILE,
          LocalIssues.TEAM_FILE,
          ForgottenList.FILE,
          "telemetry.tsv",
          "injections",
          "setup");

  public record Request(
      @Positional("FILE") @Help("A new file, or an earlier backup to replace") String file)
      implements Operation<Result> {
    @Override
    public Result run(OperationContext context) {
      return write(KnowledgeServices.of(context), context.caller(), file);
    }
  }

  public record Result(String file, long bytes, int files, boolean server) {}

  private Backup() {}

  private static Result write(KnowledgeServices knowledge, Caller caller, String path) {
    Path file = caller.environment().resolve(path);

    Store store = knowledge.access().store();
    if (Files.exists(file) && !BackupReader.isBackup(file)) {
      throw new UsageException(
          file + " exists and is not a backup; name a new file, such as recollect.tar.gz");
    }
    if (file.startsWith(store.root())) {
      throw new UsageException(
          file + " is inside the knowledge store, which is synced; name a file elsewhere");
    }
    knowledge.catchUp();
    try {
      // Beside the result, as the home may be read-only or on the disk that is failing.
      Path work =
          Files.createTempDirectory(
              Files.createDirectories(requireNonNull(file.getParent())), ".recollect-backup");
      try {
        Path draft = Files.createTempFile(work, "backup", "");
        boolean server =
            Files.exists(new ServerHome(caller.environment()).folder().resolve(ARCHIVE));
        int files = pack(caller.environment().dataHome(), store, server, work, draft);
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          written.force(true);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        return new Result(file.toString(), Files.size(file), files, server);
      } finally {
        FileTrees.delete(work);
      }
    } catch (IOException e) {
      throw new RecollectException(
          "cannot write the backup %s (%s); check its folder's permissions and the free space"
              .formatted(file, e),
          e);
    }
  }

  private static int pack(Path home, Store store, boolean server, Path work, Path draft)
      throws IOException {
    boolean inside = store.root().equals(home.toRealPath().resolve(KNOWLEDGE));
    BackupManifest manifest =
        new BackupManifest(
            BackupManifest.FORMAT,
            Version.number(),
            Instant.now(),
            inside ? null : store.root().toString());
    try (OutputStream out = Files.newOutputStream(draft);
        BackupWriter writer = new BackupWriter(out, manifest)) {
      for (String name : server ? List.of(ARCHIVE, SERVER + "/" + ARCHIVE) : List.of(ARCHIVE)) {
        Path copy = work.resolve(ARCHIVE);
        ArchiveFiles.snapshot(home.resolve(name), copy);
        writer.add(name, copy);
        Files.delete(copy);
      }
      for (String name : PLAIN) {
        // Settings are often a link into a folder of dotfiles; the backup needs what it points at.
        if (Files.exists(home.resolve(name))) {
          writer.add(name, home.resolve(name).toRealPath());
        }
      }
      store.exclusively(
          () -> {
            try {
              writer.add(KNOWLEDGE, store.root());
              return true;
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      return writer.files();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
