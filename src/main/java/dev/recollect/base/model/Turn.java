package dev.recollect.base.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.base.util.Hashes;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One input from a person and all that the agent did about it. Work that no person asked for, such
 * as a subagent's, is a turn without a prompt.
 *
 * @param id a hash of the agent and the opening record's own id, so a fork's copy has the same one
 * @param session the agent's own id of the conversation
 * @param subagent the id of the subagent that did the work, within that conversation
 * @param position counts the turns of the log, from 0
 * @param time when the turn opened
 * @param endTime when its last record was written
 * @param prompt what a person typed; null if nobody did
 * @param brief the model-written instruction that a subagent was given
 * @param remarks what was said after the prompt, in order
 * @param steps the commands, edits and failures, in order
 * @param commitsMade the commits that its commands made
 * @param compacted whether the conversation's context was compacted during this turn
 */
public record Turn(
    ItemId id,
    Agent agent,
    String session,
    @Nullable String subagent,
    int position,
    Instant time,
    Instant endTime,
    Place place,
    @Nullable String prompt,
    @Nullable String brief,
    List<Remark> remarks,
    List<Step> steps,
    List<CommitMade> commitsMade,
    boolean compacted)
    implements Item {

  public Turn {
    remarks = List.copyOf(remarks);
    steps = List.copyOf(steps);
    commitsMade = List.copyOf(commitsMade);
  }

  /** Archives and exports up to format 4 have one {@code answer} in place of the remarks. */
  @JsonCreator
  static Turn ofAnyFormat(
      ItemId id,
      Agent agent,
      String session,
      @Nullable String subagent,
      int position,
      Instant time,
      Instant endTime,
      Place place,
      @Nullable String prompt,
      @Nullable String brief,
      @Nullable List<Remark> remarks,
      @Nullable String answer,
      List<Step> steps,
      List<CommitMade> commitsMade,
      boolean compacted) {
    if (remarks == null && answer == null) {
      throw new IllegalArgumentException("a turn has neither remarks nor an answer");
    }
    return new Turn(
        id,
        agent,
        session,
        subagent,
        position,
        time,
        endTime,
        place,
        prompt,
        brief,
        remarks != null ? remarks : Remark.ofAnswer(requireNonNullElse(answer, ""), steps.size()),
        steps,
        commitsMade,
        compacted);
  }

  /**
   * Where the work happened, as far as the log says.
   *
   * @param origin the folder that a temporary worktree was made from
   * @param roots empty unless the turn reached beyond the project of {@code cwd}; then every
   *     project that it belongs to. Relative paths of edits start from the first.
   */
  public record Place(
      @Nullable String cwd,
      @Nullable String branch,
      @Nullable String remote,
      @Nullable String origin,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Project.Root> roots) {
    public static final Place UNKNOWN = new Place(null, null, null, null);

    public Place {
      roots = List.copyOf(roots);
    }

    public Place(
        @Nullable String cwd,
        @Nullable String branch,
        @Nullable String remote,
        @Nullable String origin) {
      this(cwd, branch, remote, origin, List.of());
    }

    @JsonCreator
    static Place read(
        @Nullable String cwd,
        @Nullable String branch,
        @Nullable String remote,
        @Nullable String origin,
        @Nullable List<Project.Root> roots) {
      return new Place(cwd, branch, remote, origin, requireNonNullElse(roots, List.of()));
    }

    public Place withRoots(List<Project.Root> reached) {
      return new Place(cwd, branch, remote, origin, reached);
    }
  }

  /**
   * A commit that a command made.
   *
   * @param hash as printed, so usually abbreviated; null when git was quiet
   * @param subject empty when it is not known
   */
  public record CommitMade(@Nullable String hash, String subject) {}

  /** The group of a conversation's own turns, as opposed to its subagents'. */
  public static long groupOf(Agent agent, String session) {
    return Hashes.of(agent.label(), session, "");
  }

  @Override
  public long group() {
    return Hashes.of(agent.label(), session, requireNonNullElse(subagent, ""));
  }

  /** The prompt, else the brief, else nothing. */
  public String question() {
    return prompt != null ? prompt : requireNonNullElse(brief, "");
  }

  /** The agent's words to the user, in order. */
  public String answer() {
    return saidBy(Remark.Voice.AGENT);
  }

  public String saidBy(Remark.Voice voice) {
    return remarks.stream()
        .filter(remark -> remark.voice() == voice)
        .map(Remark::text)
        .collect(Collectors.joining("\n\n"));
  }

  /** Whether nothing was said or done. */
  @JsonIgnore
  public boolean isEmpty() {
    return question().isEmpty() && remarks.isEmpty() && steps.isEmpty();
  }

  public <S extends Step> List<S> stepsOf(Class<S> kind) {
    return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The files edited, as the log names them, each once. */
  public List<String> files() {
    return stepsOf(Step.Edit.class).stream().map(Step.Edit::path).distinct().toList();
  }

  /** The output of each failed command and the message of each failed tool. */
  public List<String> errors() {
    return steps.stream().flatMap(step -> step.error().stream()).toList();
  }

  @Override
  public Turn mapText(UnaryOperator<String> change) {
    return new Turn(
        id,
        agent,
        session,
        subagent,
        position,
        time,
        endTime,
        new Place(
            place.cwd,
            place.branch,
            place.remote == null ? null : change.apply(place.remote),
            place.origin,
            place.roots),
        prompt == null ? null : change.apply(prompt),
        brief == null ? null : change.apply(brief),
        remarks.stream().map(remark -> remark.withText(change.apply(remark.text()))).toList(),
        steps.stream().map(step -> step.mapText(change)).toList(),
        commitsMade.stream()
            .map(made -> new CommitMade(made.hash, change.apply(made.subject)))
            .toList(),
        compacted);
  }

  public Turn withSteps(List<Step> changed) {
    return with(place, prompt, remarks, changed);
  }

  public Turn withWords(@Nullable String typed, List<Remark> said) {
    return with(place, typed, said, steps);
  }

  public Turn withRoots(List<Project.Root> roots) {
    return with(place.withRoots(roots), prompt, remarks, steps);
  }

  public Turn withPaths(UnaryOperator<String> change) {
    return withSteps(
        steps.stream()
            .map(step -> step instanceof Step.Edit edit ? edit.at(change.apply(edit.path())) : step)
            .toList());
  }

  /** This turn's content, credited to the conversation and moment of the copy that came first. */
  public Turn placedAs(Turn first) {
    return new Turn(
        id,
        agent,
        first.session,
        first.subagent,
        first.position,
        first.time,
        endTime,
        first.place,
        prompt,
        brief,
        remarks,
        steps,
        commitsMade,
        compacted);
  }

  private Turn with(Place where, @Nullable String typed, List<Remark> said, List<Step> done) {
    return new Turn(
        id,
        agent,
        session,
        subagent,
        position,
        time,
        endTime,
        where,
        typed,
        brief,
        said,
        done,
        commitsMade,
        compacted);
  }
}
