package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Something that an agent did during a turn. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.Command.class, name = "command"),
  @JsonSubTypes.Type(value = Step.Edit.class, name = "edit"),
  @JsonSubTypes.Type(value = Step.Failure.class, name = "failure")
})
public sealed interface Step {
  /** How a command ended. */
  enum Status {
    PASSED,
    FAILED,
    /** Refused, interrupted, still running, or not told by the log. */
    UNKNOWN
  }

  /**
   * A shell command.
   *
   * @param output its start and end; empty when the command only printed files
   */
  record Command(String command, Status status, @Nullable Integer exitCode, String output)
      implements Step {}

  /**
   * A change to a file that succeeded, with the {@link LineHashes} of the lines written and
   * removed.
   *
   * @param hunk null unless the change is small
   */
  record Edit(
      String path,
      List<Integer> added,
      List<Integer> removed,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Hunk hunk)
      implements Step {
    public Edit {
      added = List.copyOf(added);
      removed = List.copyOf(removed);
    }

    public Edit(String path, List<Integer> added, List<Integer> removed) {
      this(path, added, removed, null);
    }

    public Edit at(String otherPath) {
      return new Edit(otherPath, added, removed, hunk);
    }
  }

  /** The lines that an edit took out and put in, without their indentation. */
  record Hunk(String before, String after) {}

  /** A tool other than the shell that failed. A user's refusal is not a failure. */
  record Failure(String tool, String message) implements Step {}

  default Optional<String> error() {
    return switch (this) {
      case Command run when run.status() != Status.FAILED -> Optional.empty();
      case Command run when !run.output().isBlank() -> Optional.of(run.output());
      case Command run ->
          Optional.of(run.exitCode() == null ? "Failed" : "Exit code " + run.exitCode());
      case Failure failure -> Optional.of(failure.message());
      case Edit _ -> Optional.empty();
    };
  }

  default Step mapText(UnaryOperator<String> change) {
    return switch (this) {
      case Command run ->
          new Command(
              change.apply(run.command()),
              run.status(),
              run.exitCode(),
              change.apply(run.output()));
      case Failure failure -> new Failure(failure.tool(), change.apply(failure.message()));
      case Edit(String path, List<Integer> added, List<Integer> removed, Hunk hunk) ->
          hunk == null
              ? this
              : new Edit(
                  path,
                  added,
                  removed,
                  new Hunk(change.apply(hunk.before()), change.apply(hunk.after())));
    };
  }
}
