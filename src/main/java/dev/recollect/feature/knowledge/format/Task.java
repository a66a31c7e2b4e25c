package dev.recollect.feature.knowledge.format;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A task and its place in {@code tasks.md}.
 *
 * @param text with its priority and pin, as phren reports it
 * @param heading the heading it stands under, if that is not one of the three sections
 * @param github the rest of its {@code GitHub:} line, or empty
 */
public record Task(
    String key,
    int start,
    int end,
    String text,
    AnnotatedLine marks,
    Section section,
    @Nullable String heading,
    boolean checked,
    String context,
    String github)
    implements Entry {
  private static final Pattern TAG =
      Pattern.compile(" *\\[(high|medium|low|pinned)]$", Pattern.CASE_INSENSITIVE);

  /** In the order of the file. */
  public enum Section {
    ACTIVE("Active", "active|in[ -]progress|current|wip"),
    QUEUE("Queue", "queued?|task|todo|upcoming|next"),
    DONE("Done", "done|completed|finished|archived");

    private final String title;
    private final Pattern headings;

    Section(String title, String headings) {
      this.title = title;
      this.headings = Pattern.compile("## +(?:" + headings + ")\\s*", Pattern.CASE_INSENSITIVE);
    }

    @JsonValue
    public String title() {
      return title;
    }

    boolean isHeading(String line) {
      return line.startsWith("## ") && headings.matcher(line).matches();
    }
  }

  /** Most urgent first. */
  public enum Priority {
    HIGH,
    MEDIUM,
    LOW;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  /** A task's line, taken apart. */
  public record Wording(String title, @Nullable Priority priority, boolean pinned) {
    public static Wording of(String text) {
      String title = text;
      Priority priority = null;
      boolean pinned = false;
      for (Matcher tag = TAG.matcher(title);
          title.endsWith("]") && tag.find();
          tag = TAG.matcher(title)) {
        if (tag.group(1).equalsIgnoreCase("pinned")) {
          pinned = true;
        } else if (priority == null) {
          priority = Choices.parse("priority", tag.group(1), Priority.class);
        }
        title = title.substring(0, tag.start());
      }
      return new Wording(title, priority, pinned);
    }

    public String text() {
      return title
          + (priority == null ? "" : " [" + priority.label() + "]")
          + (pinned ? " [pinned]" : "");
    }
  }

  public Wording wording() {
    return Wording.of(text);
  }

  public Optional<String> field(String name) {
    return marks.part("bid:", name);
  }

  public Optional<Integer> rank() {
    return field("rank").filter(rank -> rank.matches("\\d{1,9}")).map(Integer::valueOf);
  }

  public String scope() {
    return field("scope").orElse(Note.SHARED);
  }

  public boolean isSpeculative() {
    return marks.raw("bid:").filter(fields -> fields.endsWith(" speculative")).isPresent();
  }

  @Override
  public boolean isHistory() {
    return isDone();
  }

  public boolean isDone() {
    return checked || section == Section.DONE;
  }
}
