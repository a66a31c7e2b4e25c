package dev.recollect.host.backup;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.host.daemon.LazyServices;
import dev.recollect.host.daemon.RestoreInstaller;
import dev.recollect.host.server.ServerHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The {@code restore} operation. All is checked in a draft before anything in the home changes. */
public final class Restore {
  /**
   * @param forgotten how many items stayed out, as they were forgotten after the backup was made
   * @param replaced the folder that now holds the data that was here
   * @param knowledge where the knowledge store went, if that is not in the data home
   */
  public record Result(
      Instant created, int forgotten, @Nullable String replaced, @Nullable String knowledge) {}

  public record Request(
      @Positional("FILE") @Help("A file written by `recollect backup`") String file)
      implements Operation<Result>, Operation.Write, Operation.WithoutSettings {
    @Override
    public Result run(OperationContext context) {
      return from(
          file,
          context.get(LazyServices.class),
          context.environment(),
          context.caller().feedback());
    }
  }

  private Restore() {}

  /** Closes the services for good; the daemon, if this is one, must then stop. */
  private static synchronized Result from(
      String path, LazyServices services, Environment environment, Feedback feedback) {

    Path home = environment.dataHome();
    new ServerHome(environment).requireStopped();
    SqliteArchive.unpackDriverIn(environment.cache());
    RestoreInstaller installer = new RestoreInstaller(home);
    try {
      try {
        Path draft = installer.prepare();
        BackupManifest manifest = new BackupReader(environment.resolve(path)).unpack(draft);
        int forgotten = new BackupReconciler(home, draft, environment.cache()).apply();
        Path knowledge =
            manifest.outsideStore() == null
                ? null
                : placeStore(draft, Path.of(manifest.outsideStore()), home, feedback);
        services.close();
        return new Result(
            manifest.created(),
            forgotten,
            installer.commit().map(Path::toString).orElse(null),
            knowledge == null ? null : knowledge.toString());
      } finally {
        installer.discard();
      }
    } catch (IOException e) {
      throw new RecollectException(
          "cannot restore into %s (%s); check its permissions and the free space, and run this again"
              .formatted(home, e),
          e);
    }
  }

  /**
   * A folder outside the home is the user's, so the store goes back there only if nothing is in its
   * way.
   */
  private static @Nullable Path placeStore(Path draft, Path origin, Path home, Feedback feedback)
      throws IOException {
    Path store = draft.resolve(Backup.KNOWLEDGE);
    if (!Files.exists(store)) {
      return null;
    }
    if (origin.isAbsolute() && !Files.exists(origin, LinkOption.NOFOLLOW_LINKS)) {
      try {
        return Files.move(store, origin, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException _) {
        // Its parent is missing, or on another disk.
      }
    }
    Path spare = Files.move(store, RestoreInstaller.free(home.resolve("knowledge-from-backup")));
    feedback.notice(
        "%s was left as it is; to go back to the backup's knowledge store, move %s there"
            .formatted(origin, spare));
    return spare;
  }
}
