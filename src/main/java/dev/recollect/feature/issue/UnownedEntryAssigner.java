package dev.recollect.feature.issue;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Tier;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands the entries that belong to nobody to a team. */
public final class UnownedEntryAssigner {

  private UnownedEntryAssigner() {}

  /** The entries with neither author nor team: migrated, or written before there were tokens. */
  public static List<String> orphans(Archive archive) {
    List<String> ids = new ArrayList<>();
    archive.scan(
        ItemSelection.ALL.ofType(SourceType.ISSUE),
        stored -> {
          if (stored.item() instanceof SolvedIssue issue && isOrphan(issue)) {
            ids.add(issue.siId());
          }
        });
    return ids;
  }

  /**
   * Personal entries become the team's, and public ones stay public. Returns how many there were.
   */
  public static int adopt(Archive archive, String team, @Nullable String owner) {
    // There is no way back, so a mistyped name must not take the entries from everyone.
    Optional<String> doubt = new Tokens(archive).doubtAbout(team);
    if (doubt.isPresent()) {
      throw new UsageException(
          doubt.get() + "; correct the name, or first create a token for that team");
    }
    List<String> ids = orphans(archive);
    RegistryWriter.writeEach(
        archive,
        ids,
        (entries, id) ->
            entries
                .get(id)
                .filter(UnownedEntryAssigner::isOrphan)
                .ifPresent(
                    old ->
                        entries.replace(
                            old,
                            old.shared(
                                old.tier() == Tier.PUBLIC ? Tier.PUBLIC : Tier.PROJECT,
                                owner,
                                team),
                            "adopt")));
    return ids.size();
  }

  private static boolean isOrphan(SolvedIssue issue) {
    return issue.author() == null && issue.team() == null;
  }
}
