package dev.recollect.component.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.LineHashes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads what commits did to lines, as {@link LineHashes}. In a full clone, each question starts one
 * process.
 */
public final class Patches {
  /** A file that changes more is generated, and the rest of its lines say nothing new. */
  private static final int MOST_LINES = 20_000;

  private static final int LONGEST_LINE = 1 << 16;
  private static final Duration TIMEOUT = Duration.ofMinutes(10);

  /** No line of a patch starts with this character. */
  private static final String COMMIT_MARK = "\u0001";

  /**
   * {@code letters} counts its letters and digits: the more, the less likely it is to recur by
   * chance.
   */
  public record Line(int hash, int letters) {}

  /** {@code oldPath} differs from {@code path} after a rename. */
  public record FileChange(String path, String oldPath, List<Line> added, List<Line> removed) {}

  /**
   * {@code dropped} has the names, without folders, of the files and definitions that it removed.
   */
  public record Patch(String sha, List<FileChange> files, Set<String> dropped) {
    public Patch(String sha, List<FileChange> files) {
      this(sha, files, new HashSet<>());
    }
  }

  private final Worktree tree;

  public Patches(Worktree tree) {
    this.tree = tree;
  }

  /**
   * A merge's patch is empty: its lines belong to the commits that it brings. A commit whose lines
   * a partial clone lacks is left out.
   */
  public List<Patch> of(List<String> wanted) {
    List<String> shas = PartialClone.of(tree).map(clone -> clone.withLines(wanted)).orElse(wanted);
    return shas.isEmpty()
        ? List.of()
        : read(
            log("--stdin", "--no-walk=unsorted", "--unified=0", "--diff-merges=off")
                .input(Repository.lines("", shas)),
            new Parser());
  }

  /**
   * The commits that shaped some lines of HEAD, newest first, each with its change to them alone.
   */
  public List<Patch> ofLines(String path, int first, int last, int limit) {
    return history(
        log("--max-count=" + limit, "-L" + first + "," + last + ":" + path, "HEAD"), path, limit);
  }

  /** The commits that changed a file, newest first and through renames. */
  public List<Patch> ofFile(String path, int limit) {
    return history(
        log(
                "--max-count=" + limit,
                "--follow",
                "--unified=0",
                "--diff-merges=off",
                "--ignore-missing",
                "HEAD")
            .paths(List.of(path)),
        path,
        limit);
  }

  /** A file's text at HEAD; empty if it is not there. */
  public Optional<String> committedText(String path) {
    Git.Result result = Git.in(tree.root(), "cat-file", "blob", "HEAD:" + path).run();
    return result.succeeded() ? Optional.of(result.output()) : Optional.empty();
  }

  private Git log(String... options) {
    // Each of these overrides a setting that would change the layout.
    Stream<String> layout =
        Stream.of(
            "--patch",
            "--root",
            "--find-renames",
            "--no-relative",
            "--no-notes",
            "--no-color",
            "--submodule=short",
            "--src-prefix=a/",
            "--dst-prefix=b/",
            "--format=tformat:%x01%H");
    return Git.in(
            tree.root(), "log", Stream.concat(layout, Stream.of(options)).toArray(String[]::new))
        .timeout(TIMEOUT);
  }

  /**
   * A partial clone's history goes as far back as it has the file's versions. If that is nowhere,
   * the commits that changed the file stand in, without their lines.
   */
  private List<Patch> history(Git command, String path, int limit) {
    Parser parser = new Parser();
    try {
      return read(command, parser);
    } catch (RecollectException failure) {
      if (PartialClone.of(tree).isEmpty()) {
        throw failure;
      }
    }
    List<Patch> readable =
        parser.patches.stream().filter(patch -> !patch.files().isEmpty()).toList();
    List<FileChange> unread = List.of(new FileChange(path, path, List.of(), List.of()));
    return !readable.isEmpty()
        ? readable
        : Git.in(tree.root(), "rev-list", "--max-count=" + limit, "HEAD")
            .paths(List.of(path))
            .run()
            .output()
            .lines()
            .map(sha -> new Patch(sha, unread))
            .toList();
  }

  private static List<Patch> read(Git command, Parser parser) {
    command.stream(
        output -> {
          byte[] buffer = new byte[1 << 16];
          byte[] line = new byte[LONGEST_LINE];
          int length = 0;
          for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
            for (int i = 0; i < count; i++) {
              if (buffer[i] == '\n') {
                parser.accept(new String(line, 0, length, UTF_8));
                length = 0;
              } else if (length < line.length) {
                line[length++] = buffer[i];
              }
            }
          }
        });
    return parser.patches;
  }

  private static final class Parser {
    private final List<Patch> patches = new ArrayList<>();
    private String oldPath = "";
    private boolean inHeader;
    private boolean inCode;

    /** What the commit has defined so far: a definition that comes back was moved or edited. */
    private final Set<String> defined = new HashSet<>();

    void accept(String line) {
      if (line.startsWith(COMMIT_MARK)) {
        patches.add(new Patch(line.substring(1).strip(), new ArrayList<>()));
        defined.clear();
        inHeader = true;
      } else if (line.startsWith("diff ")) {
        inHeader = true;
      } else if (inHeader && line.startsWith("--- ")) {
        oldPath = pathIn(line);
      } else if (inHeader && line.startsWith("+++ ")) {
        String path = pathIn(line);
        patches
            .getLast()
            .files()
            .add(
                new FileChange(
                    path.isEmpty() ? oldPath : path,
                    oldPath.isEmpty() ? path : oldPath,
                    new ArrayList<>(),
                    new ArrayList<>()));
        inHeader = false;
        inCode = PatchDefinitions.mayBeIn(path.isEmpty() ? oldPath : path);
        if (path.isEmpty()) {
          patches.getLast().dropped().add(oldPath.substring(oldPath.lastIndexOf('/') + 1));
        }
      } else if (!inHeader && (line.startsWith("+") || line.startsWith("-"))) {
        FileChange file = patches.getLast().files().getLast();
        List<Line> lines = line.startsWith("+") ? file.added() : file.removed();
        int letters = lines.size() < MOST_LINES ? lettersIn(line) : 0;
        if (letters > 0) {
          lines.add(new Line(LineHashes.ofLine(line.substring(1)), letters));
          if (inCode) {
            PatchDefinitions.in(line.substring(1))
                .ifPresent(name -> note(name, line.startsWith("+")));
          }
        }
      }
    }

    private void note(String definition, boolean added) {
      Set<String> dropped = patches.getLast().dropped();
      if (added) {
        defined.add(definition);
        dropped.remove(definition);
      } else if (!defined.contains(definition)) {
        dropped.add(definition);
      }
    }
  }

  private static int lettersIn(String line) {
    int letters = 0;
    for (int i = 0; i < line.length(); i++) {
      letters += Character.isLetterOrDigit(line.codePointAt(i)) ? 1 : 0;
    }
    return letters;
  }

  /**
   * Empty for a file that does not exist on this side. Git ends a name that has a space with a tab.
   */
  private static String pathIn(String header) {
    String name = header.substring(4, header.length() - (header.endsWith("\t") ? 1 : 0));
    if (name.startsWith("\"")) {
      name =
          name.substring(1, name.length() - 1)
              .replaceAll("(?<!\\\\)\\\\[av]", "?")
              .translateEscapes();
    }
    return name.equals("/dev/null") ? "" : name.substring(2);
  }
}
