package dev.recollect.feature.injection;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Texts;
import dev.recollect.component.privacy.Masker;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.provenance.FixFinder;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.function.Predicate;

/**
 * What a conversation's tools have done, for its checkpoint. It is held in memory only, which is
 * why noting it is cheap.
 */
final class ToolActivity {
  private static final int MOST = 50;
  private static final int LONGEST = 200;

  private final SequencedSet<String> edited = new LinkedHashSet<>();
  private final SequencedSet<String> failing = new LinkedHashSet<>();

  private boolean prompted;

  synchronized void note(Hooks.ToolUse use, boolean failed) {
    use.files().forEach(edited::addLast);
    if (FixFinder.isCheck(use.command())) {
      failing.removeIf(earlier -> FixFinder.runsTheSameTool(earlier, use.command()));
      if (failed) {
        failing.addLast(use.command());
      }
    }
    for (SequencedSet<String> list : List.of(edited, failing)) {
      while (list.size() > MOST) {
        list.removeFirst();
      }
    }
  }

  /** From the repository's root; files elsewhere are left out. */
  synchronized List<String> editedIn(Path root, Environment environment) {
    String top = FolderNames.of(root) + "/";
    return edited.stream()
        .map(
            file ->
                FolderNames.real(
                    FolderNames.resolve(FolderNames.of(environment.directory()), file)))
        .filter(file -> file.startsWith(top))
        .map(file -> file.substring(top.length()))
        .toList();
  }

  /** Notes a prompt, and says whether it is the first that this process has seen. */
  synchronized boolean notePrompt() {
    boolean first = !prompted;
    prompted = true;
    return first;
  }

  synchronized void drop(Predicate<String> unwanted) {
    edited.removeIf(unwanted);
    failing.removeIf(unwanted);
  }

  /** The builds, tests and linters that failed when they were last run. */
  synchronized List<String> failing(Masker masker) {
    return failing.stream()
        .map(command -> Texts.cut(Texts.oneLine(masker.mask(command)), LONGEST))
        .toList();
  }
}
