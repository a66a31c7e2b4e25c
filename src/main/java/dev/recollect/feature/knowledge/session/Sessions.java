package dev.recollect.feature.knowledge.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.knowledge.task.Checkpoints;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Starts and ends sessions, and tells of earlier ones. */
public final class Sessions {
  private static final int LISTED = 20;

  /** An open session that started this long before the newest was never ended. */
  private static final Duration LEFT_OPEN = Duration.ofDays(1);

  public record Start(
      @Help("Default: the current repository's") @Nullable String project,
      @JsonProperty("agentScope")
          @Help("Show only shared entries and those of this scope")
          @Named("--scope")
          @Nullable String agentScope,
      @JsonProperty("connectionId")
          @Help("A name by which to end the session, in place of its id")
          @NoOption
          @Nullable String connectionId)
      implements KnowledgeOperation.Change<SessionContext> {
    @Override
    public SessionContext run(StoreAccess access) {
      return new Sessions(access).start(this);
    }
  }

  public record End(
      @Help("What was done; a line that starts 'Next:' is kept as the next step")
          @Nullable String summary,
      @JsonProperty("sessionId")
          @Positional("ID")
          @Help("The start of its id; default: the only open one")
          @Nullable String sessionId,
      @JsonProperty("connectionId") @NoOption @Nullable String connectionId)
      implements KnowledgeOperation.Change<Session> {
    @Override
    public Session run(StoreAccess access) {
      return new Sessions(access).end(this);
    }
  }

  public record Which(
      @JsonProperty("sessionId")
          @Positional("ID")
          @Help("The start of its id; default: the only open one")
          @Nullable String sessionId,
      @JsonProperty("connectionId") @NoOption @Nullable String connectionId)
      implements KnowledgeOperation<Session> {
    @Override
    public Session run(StoreAccess access) {
      return new Sessions(access).find(this);
    }
  }

  public record History(
      @Help("Default 20") @Nullable Integer limit,
      @JsonProperty("sessionId") @Help("One session, by the start of its id") @NoOption
          @Nullable String sessionId,
      @Nullable String project)
      implements KnowledgeOperation<List<Session>> {
    @Override
    public List<Session> run(StoreAccess access) {
      return new Sessions(access).history(this);
    }
  }

  public record Describe(Which session) implements KnowledgeOperation<Detail> {
    @Override
    public Detail run(StoreAccess access) {
      return new Sessions(access).detail(session);
    }
  }

  public record Detail(Session session, List<String> findings, List<String> tasks) {}

  private final StoreAccess access;
  private final SessionFiles files;

  public Sessions(StoreAccess access) {
    this.access = access;
    this.files = new SessionFiles(access);
  }

  /** A request that is sent again opens the same session. */
  public SessionContext start(Start request) {
    String key = access.caller().key();
    return start(
        (key.isEmpty() ? UUID.randomUUID() : UUID.nameUUIDFromBytes(key.getBytes(UTF_8)))
            .toString(),
        request);
  }

  /** Starts a session under an agent's own id, or opens it again. */
  public SessionContext start(String id, Start request) {
    access.requireWritable();
    ProjectFolder projectFolder = access.projectFolderFor(request.project());
    String scope = Texts.given(request.agentScope()).map(access::scopeFor).orElse(null);
    List<Session> earlier =
        files.all().stream()
            .filter(
                one -> projectFolder.name().equals(requireNonNullElse(one.project(), Note.GLOBAL)))
            .toList();
    Session session =
        files.update(
            id,
            file -> {
              if (!file.has("sessionId")) {
                file.setAll(
                    JsonAndYaml.JSON.<ObjectNode>valueToTree(
                        new Session(
                            id,
                            projectFolder.isGlobal() ? null : projectFolder.name(),
                            scope,
                            request.connectionId(),
                            access.now(),
                            null,
                            null,
                            0,
                            0)));
              }
              file.remove(List.of("endedAt", "status"));
            });
    files.markLatest(projectFolder, id);
    ProjectChanges recap = ProjectChanges.forSession(access, projectFolder);
    SessionContext briefing = recap.brief(session, earlier);
    recap.markSeen();
    return briefing;
  }

  /** Ending it again only replaces the summary. */
  public Session end(End request) {
    access.requireWritable();
    String id = find(new Which(request.sessionId(), request.connectionId())).sessionId();
    Optional<String> summary =
        Texts.given(request.summary())
            .map(
                text ->
                    access
                        .storage()
                        .home()
                        .masker()
                        .mask(Texts.cut(text, StoreWriter.LONGEST_LINE)));
    Session ended =
        files.update(
            id,
            file -> {
              file.put("endedAt", file.path("endedAt").asString(access.now().toString()));
              summary.ifPresent(text -> file.put("summary", text));
            });
    ProjectFolder projectFolder =
        access.projectFolderFor(requireNonNullElse(ended.project(), Note.GLOBAL));
    // Without a summary there is less to say than an earlier checkpoint does.
    if (summary.isPresent() && access.mayWrite(projectFolder)) {
      new Checkpoints(access).save(projectFolder, id, summary.get(), Checkpoints.Seen.NOTHING);
    }
    ProjectChanges.forSession(access, projectFolder).markSeen();
    access.announce("post-session-end", ended.project(), Map.of("PHREN_SESSION_ID", id));
    return ended;
  }

  /** With neither id, the only open session, not counting those that were left open. */
  public Session find(Which request) {
    Optional<String> id = Texts.given(request.sessionId());
    Optional<String> connection = Texts.given(request.connectionId());
    Optional<Session> exact = id.flatMap(files::get);
    if (exact.isPresent()) {
      return exact.get();
    }
    List<Session> found =
        files.all().stream()
            .filter(
                one ->
                    id.map(one.sessionId()::startsWith)
                        .or(() -> connection.map(name -> name.equals(one.connectionId())))
                        .orElse(one.endedAt() == null))
            .toList();
    if (found.isEmpty()) {
      String remedy =
          "`recollect session start` or session_start opens one, and `recollect session list` or session_history lists them";
      throw id.or(() -> connection)
          .map(name -> KnowledgeException.notFound("session", name, remedy))
          .orElseGet(
              () ->
                  new KnowledgeException(
                      KnowledgeException.Code.NOT_FOUND, "no session is open; " + remedy));
    }
    if (id.isEmpty() && connection.isEmpty()) {
      Instant since = found.getFirst().startedAt().minus(LEFT_OPEN);
      found = found.stream().filter(one -> one.startedAt().isAfter(since)).toList();
    }
    if (found.size() > 1 && (id.isPresent() || connection.isEmpty())) {
      throw new KnowledgeException(
          KnowledgeException.Code.AMBIGUOUS_MATCH,
          "%d sessions match; name one by its id, newest first: %s"
              .formatted(
                  found.size(),
                  found.stream()
                      .limit(4)
                      .map(
                          one ->
                              "%s (%s)"
                                  .formatted(
                                      one.sessionId(),
                                      requireNonNullElse(one.project(), Note.GLOBAL)))
                      .collect(Collectors.joining(", "))));
    }
    return found.getFirst();
  }

  public List<Session> history(History request) {
    Optional<String> project =
        Texts.given(request.project()).map(name -> access.projectFolderFor(name).name());
    return files.all().stream()
        .filter(
            one ->
                project.isEmpty()
                    || project.get().equals(requireNonNullElse(one.project(), Note.GLOBAL)))
        .limit(Math.max(1, requireNonNullElse(request.limit(), LISTED)))
        .toList();
  }

  /** A session, with the findings and tasks that name it. */
  public Detail detail(Which request) {
    Session session = find(request);
    Optional<String> id = Optional.of(session.sessionId());
    List<ProjectChanges> recaps =
        access.projectFolders().stream()
            .map(projectFolder -> new ProjectChanges(access, projectFolder))
            .toList();
    return new Detail(
        session,
        recaps.stream()
            .flatMap(recap -> recap.findings.stream())
            .filter(finding -> finding.bullet().provenance("session", "session_id").equals(id))
            .map(Finding::text)
            .toList(),
        recaps.stream()
            .flatMap(recap -> recap.tasks.stream())
            .filter(task -> task.field("session").equals(id))
            .map(Task::text)
            .toList());
  }
}
