package dev.recollect.component.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.model.Commit;
import dev.recollect.base.util.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Streams commits, with their changed paths, out of one git process. */
final class CommitReader {
  private static final int MOST_FILES = 2_000;
  private static final int LONGEST_FIELD = 1 << 20;

  /** The consumer's work counts against the limit, which is there only to end a hang. */
  private static final Duration TIMEOUT = Duration.ofHours(2);

  private final Path root;
  private final Set<String> shallow;

  CommitReader(Path root, Set<String> shallow) {
    this.root = root;
    this.shallow = shallow;
  }

  void read(List<String> shas, boolean withFiles, Consumer<Commit> consumer) {
    if (shas.isEmpty()) {
      return;
    }
    // No message can hold a zero byte, and every change starts with a colon, so fields never blur.
    Git.in(
        root,
        "log",
        "--stdin",
        "--no-walk=unsorted",
        "-z",
        withFiles ? "--raw" : "--no-patch",
        "--root",
        "--no-renames",
        "--no-relative",
        "--no-notes",
        withFiles ? "--diff-merges=first-parent" : "--diff-merges=off",
        "--format=tformat:%H%x00%ct%x00%at%x00%an%x00%s%x00%b")
        .input(Repository.lines("", shas))
        .timeout(TIMEOUT)
        .stream(output -> parse(new Fields(output), consumer));
  }

  private void parse(Fields fields, Consumer<Commit> consumer) throws IOException {
    String next = fields.next().strip();
    while (!next.isEmpty()) {
      String sha = next;
      Instant time = instant(fields.next());
      Instant authorTime = instant(fields.next());
      String author = fields.next();
      String subject = fields.next().strip();
      String body = fields.next().replace("\r\n", "\n").strip();
      if (fields.ended) {
        return;
      }
      List<String> files = new ArrayList<>();
      for (next = fields.next().strip(); next.startsWith(":"); next = fields.next().strip()) {
        String path = fields.next();
        // At a shallow clone's edge, git would credit the commit with every file in the tree.
        if (files.size() < MOST_FILES && !shallow.contains(sha)) {
          files.add(path);
        }
      }
      consumer.accept(
          new Commit(Commit.idOf(sha), sha, subject, body, author, time, authorTime, files));
    }
  }

  private static Instant instant(String seconds) {
    return seconds.matches("\\d{1,11}")
        ? Instant.ofEpochSecond(Long.parseLong(seconds))
        : Instant.EPOCH;
  }

  /** Fields that each end in a zero byte. After the last, they are empty. */
  private static final class Fields {
    private final InputStream stream;
    private final ByteArrayOutputStream field = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private boolean ended;

    Fields(InputStream stream) {
      this.stream = stream;
    }

    String next() throws IOException {
      field.reset();
      while (fill()) {
        int start = position;
        while (position < limit && buffer[position] != 0) {
          position++;
        }
        field.write(buffer, start, Math.min(position - start, LONGEST_FIELD - field.size()));
        if (position < limit) {
          position++;
          break;
        }
      }
      // Old tools wrote Latin-1 without saying so.
      return field.size() == LONGEST_FIELD
          ? field.toString(UTF_8)
          : TextFiles.decode(field.toByteArray());
    }

    private boolean fill() throws IOException {
      if (position == limit && !ended) {
        position = 0;
        limit = Math.max(0, stream.read(buffer));
        ended = limit == 0;
      }
      return !ended;
    }
  }
}
