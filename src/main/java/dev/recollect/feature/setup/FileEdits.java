package dev.recollect.feature.setup;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Choices;
import dev.recollect.component.wiring.ConfigFragment;
import dev.recollect.component.wiring.InstalledTool;
import dev.recollect.component.wiring.RemovedEntry;
import dev.recollect.feature.setup.InstallRecord.Touched;
import dev.recollect.feature.setup.Wiring.Change;
import dev.recollect.feature.setup.Wiring.Others;
import dev.recollect.feature.setup.Wiring.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Wires or unwires one file after another, or only says what that would do. */
final class FileEdits {
  /** A larger file where a wrapper could be is the program itself. */
  static final long LONGEST_SCRIPT = 64 << 10;

  private final Environment environment;
  private final InstallRecord installRecord;
  private final boolean writes;
  private final List<Change> changes = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  FileEdits(Environment environment, InstallRecord installRecord, boolean writes) {
    this.environment = environment;
    this.installRecord = installRecord;
    this.writes = writes;
  }

  List<Change> changes() {
    return List.copyOf(changes);
  }

  List<Problem> problems() {
    return List.copyOf(problems);
  }

  void wire(Path path, Set<ConfigFragment> fragments, Others others) {
    try {
      UserFile file = UserFile.read(path);
      Touched known = installRecord.files().get(path.toString());
      List<RemovedEntry> off = new ArrayList<>(known == null ? List.of() : known.switchedOff());
      List<String> actions = new ArrayList<>();
      String text = withOthers(path, file.text(), others, off, actions);
      boolean switchesOff = others == Others.SWITCH_OFF && !actions.isEmpty();
      for (ConfigFragment fragment : fragments) {
        String wired = fragment.addTo(text);
        if (!wired.equals(text)) {
          actions.add(fragment.action(text));
        }
        text = wired;
      }
      if (actions.isEmpty()) {
        return;
      }
      if (writes) {
        record(path, file, text, off);
        write(path, file, text, false);
      }
      changes.add(new Change(path.toString(), actions, switchesOff, diff(file, text)));
    } catch (IOException | RecollectException e) {
      problems.add(new Problem(path.toString(), UserFile.reason(e)));
    }
  }

  void unwire(Path path) {
    try {
      UserFile file = UserFile.read(path);
      Touched known = installRecord.files().get(path.toString());
      Path backup = known == null || known.backup() == null ? null : Path.of(known.backup());
      String original = backup == null ? "" : UserFile.read(backup).text();
      boolean untouchedSince =
          known != null
              && known.written().equals(InstallRecord.hash(file.text()))
              && (backup == null || Files.exists(backup));
      String text = untouchedSince ? original : withoutUs(path, file.text(), original, known);
      if (!text.equals(file.text())) {
        if (writes) {
          if (file.exists() && !untouchedSince) {
            file.backUpIn(InstallRecord.backups(environment));
          }
          write(path, file, text, backup != null && original.isEmpty());
        }
        boolean restores = known != null && !known.switchedOff().isEmpty();
        String action =
            restores
                ? "remove Recollect, and switch phren or fridai back on"
                : text.isEmpty() ? "delete" : "remove Recollect";
        changes.add(new Change(path.toString(), List.of(action), false, diff(file, text)));
      }
      installRecord.files().remove(path.toString());
    } catch (IOException | RecollectException e) {
      problems.add(new Problem(path.toString(), UserFile.reason(e)));
    }
  }

  private static String withOthers(
      Path path, String before, Others others, List<RemovedEntry> off, List<String> actions) {
    String text = before;
    if (others == Others.SWITCH_OFF) {
      for (InstalledTool owner : InstalledTool.REPLACED) {
        String without = owner.takeFrom(path, text, off::add);
        if (!without.equals(text)) {
          actions.add("switch " + Choices.label(owner) + " off");
        }
        text = without;
      }
    } else if (others == Others.RESTORE && !off.isEmpty()) {
      text = restore(off, text);
      off.clear();
      actions.add("switch phren or fridai back on");
    }
    return text;
  }

  private static String withoutUs(
      Path path, String wired, String original, @Nullable Touched known) {
    String text = InstalledTool.RECOLLECT.takeFrom(path, wired, _ -> {});
    if (InstalledTool.isJson(path)) {
      text = InstalledTool.withoutRules(text, original);
    }
    if (InstalledTool.isJson(path) && !text.equals(wired)) {
      text = InstalledTool.withoutLeftovers(text, original);
    }
    return known == null ? text : restore(known.replaced(), restore(known.switchedOff(), text));
  }

  private static String restore(List<RemovedEntry> entries, String without) {
    String text = without;
    for (RemovedEntry entry : entries.reversed()) {
      text = entry.restoreTo(text);
    }
    return text;
  }

  /** Saves the ledger before the file changes, so that a crash between the two loses nothing. */
  private void record(Path path, UserFile file, String text, List<RemovedEntry> off)
      throws IOException {
    Touched known = installRecord.files().get(path.toString());
    boolean untouchedSince =
        known != null && known.written().equals(InstallRecord.hash(file.text()));
    String backup =
        file.exists() ? file.backUpIn(InstallRecord.backups(environment)).toString() : null;
    if (known == null) {
      List<RemovedEntry> ours = new ArrayList<>();
      InstalledTool.RECOLLECT.takeFrom(path, file.text(), ours::add);
      // A server alone is the user's own doing; hooks and marked files are from an earlier init.
      boolean byHand =
          ours.stream()
              .allMatch(
                  one ->
                      one.kind() == RemovedEntry.Kind.MEMBER
                          || one.kind() == RemovedEntry.Kind.TABLE);
      known =
          new Touched(
              backup, byHand ? InstallRecord.hash(text) : "", off, byHand ? ours : List.of());
    } else {
      known =
          new Touched(
              known.backup(),
              untouchedSince ? InstallRecord.hash(text) : "",
              off,
              known.replaced());
    }
    installRecord.files().put(path.toString(), known);
    installRecord.noteFoldersOf(path);
    installRecord.save(environment);
  }

  /** A file with nothing left goes, unless it is a link or was empty before us. */
  private static void write(Path path, UserFile file, String text, boolean keepEmpty)
      throws IOException {
    if (text.isEmpty() && !keepEmpty && !Files.isSymbolicLink(path)) {
      Files.deleteIfExists(path);
    } else {
      file.write(text);
    }
  }

  private @Nullable String diff(UserFile file, String text) {
    return writes ? null : SettingsDiff.of(file.text(), text);
  }
}
