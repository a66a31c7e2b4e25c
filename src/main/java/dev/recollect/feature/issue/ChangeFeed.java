package dev.recollect.feature.issue;

import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.operation.Verbatim;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What a server tells a machine that keeps a copy. It names no entry that the viewer never saw. */
public final class ChangeFeed {
  public static final String PATH = "/team/changes";
  public static final String REMEMBER_PATH = "/team/remember";
  public static final String REVISE_PATH = "/team/revise";
  public static final String KEY_HEADER = "Idempotency-Key";

  private static final int CHANGES_PER_READ = 50;
  private static final int READS_PER_PAGE = 100;
  private static final int CHARACTERS_PER_PAGE = 1_000_000;

  /** How far a copy has come. {@code view} stands for the archive and the viewer's rights. */
  public record Position(String view, long change) implements Operation<Page> {
    @Override
    public Page run(OperationContext context) {
      ServerRegistry registry = context.get(ServerRegistry.class);
      return registry.administer(archive -> after(archive, registry.viewer(), this));
    }

    static final Position START = new Position("", 0);
  }

  /**
   * Removals apply first.
   *
   * @param restart the copy was made with other rights or from other data, and must be dropped
   */
  public record Page(
      Viewer viewer,
      boolean restart,
      List<String> removed,
      List<SolvedIssue> written,
      Position next,
      boolean more)
      implements Verbatim {}

  private ChangeFeed() {}

  public static Page after(Archive archive, Viewer viewer, Position position) {
    String view = Hashes.hex(Hashes.of(archive.identity(), String.join("\n", viewer.audiences())));
    long last = archive.lastChange();
    boolean restart = !view.equals(position.view()) || position.change() > last;
    long from = restart ? 0 : position.change();
    long reached = from;
    long characters = 0;
    List<SolvedIssue> written = new ArrayList<>();
    for (int reads = 0;
        reached < last && reads < READS_PER_PAGE && characters < CHARACTERS_PER_PAGE;
        reads++) {
      Archive.Changes changes = archive.changesAfter(reached, CHANGES_PER_READ);
      reached = changes.upTo();
      for (Stored stored : changes.written()) {
        if (stored.item() instanceof SolvedIssue issue && viewer.sees(issue)) {
          written.add(issue);
          characters += issue.text().substance().stream().mapToInt(String::length).sum();
        }
      }
    }
    long upTo = reached;
    // An entry may have left one of the viewer's audiences and still be in another.
    Set<String> removed =
        viewer.audiences().stream()
            .flatMap(
                audience ->
                    archive
                        .readRegistry(tables -> tables.departures(audience, from, upTo))
                        .stream())
            .filter(
                siId ->
                    archive
                        .get(SolvedIssue.idOf("", siId))
                        .filter(stored -> viewer.sees((SolvedIssue) stored.item()))
                        .isEmpty())
            .collect(Collectors.toCollection(TreeSet::new));
    written.removeIf(issue -> removed.contains(issue.siId()));
    return new Page(
        viewer, restart, List.copyOf(removed), written, new Position(view, upTo), upTo < last);
  }
}
