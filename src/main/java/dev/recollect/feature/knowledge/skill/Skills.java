package dev.recollect.feature.knowledge.skill;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocalState;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.knowledge.store.Trash;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Verbatim;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Lists, writes, switches and approves skills. */
public final class Skills {
  /** Announced after any change to what is in force. */
  public static final String CHANGED = "skills-changed";

  private static final String DISABLED = "disabledSkills";

  public record Scope(
      @Help("Resolve for this project; default: list every scope") @Nullable String project)
      implements KnowledgeOperation<Listing> {
    @Override
    public Listing run(StoreAccess access) {
      return new Skills(access).list(this);
    }
  }

  public record Named(
      @Help("The skill's file or folder name") @Positional("NAME") String name,
      @Help("Its project, or global") @Nullable String project)
      implements KnowledgeOperation<Shown> {
    @Override
    public Shown run(StoreAccess access) {
      return new Skills(access).read(this);
    }
  }

  public record Write(
      String name,
      @Help("Markdown, with name and description in its front matter") String content,
      @Help("global, or a project") String scope,
      @Help("From read_skill; refuses the change if the skill is no longer that one")
          @Nullable String version)
      implements KnowledgeOperation.Change<Written> {
    @Override
    public Written run(StoreAccess access) {
      return new Skills(access).write(this);
    }
  }

  public record Toggle(
      String name, boolean enabled, @Help("A project, or global for all of them") String project)
      implements KnowledgeOperation.Change<Toggle> {
    @Override
    public Toggle run(StoreAccess access) {
      return new Skills(access).toggle(this);
    }
  }

  /**
   * No name approves every skill that waits. With a version, only those very files are approved.
   */
  public record Approve(@Nullable String name, @Nullable String project, @Nullable String version)
      implements KnowledgeOperation.Change<Approved> {
    @Override
    public Approved run(StoreAccess access) {
      return new Skills(access).approve(this);
    }
  }

  /** Refuses a name that is taken. */
  public record Create(Skills.Write skill) implements KnowledgeOperation.Change<Written> {
    @Override
    public Written run(StoreAccess access) {
      return new Skills(access).create(skill);
    }
  }

  public record Remove(Named skill) implements KnowledgeOperation.Change<Removed> {
    @Override
    public Removed run(StoreAccess access) {
      return new Skills(access).remove(skill);
    }
  }

  public record Attachments(Named skill) implements KnowledgeOperation<List<Attachment>> {
    @Override
    public List<Attachment> run(StoreAccess access) {
      return new Skills(access).attachments(skill);
    }
  }

  public record Waiting() implements KnowledgeOperation<List<String>> {
    @Override
    public List<String> run(StoreAccess access) {
      return new Skills(access).waiting();
    }
  }

  public record Resolve(@Nullable String project) implements KnowledgeOperation<SkillManifest> {
    @Override
    public SkillManifest run(StoreAccess access) {
      return new Skills(access).manifest(access.projectFolder(project));
    }
  }

  public record Listing(List<SkillManifest.Listed> skills, List<SkillManifest.Problem> problems) {}

  public record Shown(
      String path,
      String content,
      JsonNode frontmatter,
      String body,
      boolean valid,
      List<String> errors,
      boolean approved,
      List<String> files,
      String version)
      implements Verbatim {
    /** Whoever approves it must see it all, and a mark could hide a command. */
    @Override
    public boolean keepsItsText() {
      return !approved;
    }
  }

  /** A file beside a skill's own. {@code text} is null for one that is not text. */
  public record Attachment(String path, int bytes, @Nullable String text) implements Verbatim {}

  public record Written(String path, boolean created, List<SkillManifest.Problem> problems) {}

  public record Removed(String path) {}

  public record Approved(List<String> paths) {}

  private final StoreAccess access;

  public Skills(StoreAccess access) {
    this.access = access;
  }

  /**
   * What agents in a project should have; for the global project, what they should have everywhere.
   */
  public SkillManifest manifest(ProjectFolder scope) {
    return manifest(scope, new Approvals(access));
  }

  public Listing list(Scope request) {
    if (request.project() != null && !request.project().isBlank()) {
      SkillManifest manifest = manifest(access.projectFolder(request.project()));
      return new Listing(manifest.skills(), manifest.problems());
    }
    Approvals approvals = new Approvals(access);
    List<SkillManifest> manifests = scopes().map(scope -> manifest(scope, approvals)).toList();
    return new Listing(
        manifests.stream()
            .flatMap(
                one -> one.skills().stream().filter(skill -> skill.source().equals(one.scope())))
            .distinct()
            .toList(),
        manifests.stream().flatMap(one -> one.problems().stream()).distinct().toList());
  }

  public Shown read(Named request) {
    Skill skill = find(request);
    // Taken first, so that it cannot vouch for files that are newer than those shown.
    String version = skill.version();
    SkillFile file = skill.read();
    return new Shown(
        pathOf(skill),
        file.content(),
        file.frontmatter(),
        file.body(),
        file.errors().isEmpty(),
        file.errors(),
        new Approvals(access).isApproved(skill),
        skill.files(),
        version);
  }

  /** What whoever approves a skill must see besides its own file. Call it after {@link #read}. */
  public List<Attachment> attachments(Named request) {
    Skill skill = find(request);
    return skill.files().stream()
        .filter(path -> !path.equals(skill.main()))
        .map(
            path -> {
              byte[] bytes = skill.projectFolder().store().bytes(path);
              String text = TextFiles.decode(bytes);
              // A shell runs a script that has a stray zero byte further down.
              return new Attachment(
                  path, bytes.length, Texts.firstLine(text).contains("\0") ? null : text);
            })
        .toList();
  }

  /** Refuses a name that is taken. */
  public Written create(Write request) {
    return save(request, true);
  }

  /** Creates or replaces. What is replaced unseen, that is without a version, goes to the trash. */
  public Written write(Write request) {
    return save(request, false);
  }

  private Written save(Write request, boolean mustBeNew) {
    String name = plain(request.name());
    ProjectFolder projectFolder = access.projectFolderFor(request.scope());
    return change(
        projectFolder,
        "write_skill",
        writer -> {
          Optional<Skill> old = named(Skill.on(projectFolder), name).findFirst();
          if (mustBeNew && old.isPresent()) {
            throw new UsageException(
                "there is a skill of that name already; edit it, or choose another name");
          }
          if (request.version() != null
              && !old.map(Skill::version).equals(Optional.of(request.version()))) {
            throw KnowledgeException.changedMeanwhile();
          }
          Skill skill = old.orElseGet(() -> Skill.flat(projectFolder, name));
          MarkdownLines present = projectFolder.store().read(skill.main());
          SkillFile file =
              SkillFile.of(
                  writer
                      .revisedBody("the skill", present.text(), request.content())
                      .stripLeading());
          if (!file.errors().isEmpty()) {
            throw new UsageException("the skill is not valid: " + String.join("; ", file.errors()));
          }
          boolean replaces =
              old.isPresent()
                  && request.version() == null
                  && !file.content().strip().equals(present.text().strip());
          Approvals approvals = new Approvals(access);
          // Saving approves only what is all the writer's own work.
          boolean trusted =
              old.isEmpty()
                  || approvals.isApproved(skill)
                  || (replaces && skill.files().size() == 1);
          if (!trusted) {
            approvals.expect(projectFolder.store(), List.of(skill.main()));
            access.caller().feedback().notice("the skill still waits for approval on this machine");
          }
          writer.createProject();
          if (replaces) {
            String copy = Trash.placeFor(skill.main(), access.now());
            writer.editShared(copy, _ -> present);
            access
                .caller()
                .feedback()
                .notice(
                    "it replaced a skill of that name, which is kept as "
                        + projectFolder.store().resolve(copy));
          }
          writer.editShared(skill.main(), now -> now.withText(file.content()));
          writer.log(name);
          approvals.approve(trusted ? List.of(skill) : List.of());
          return new Written(
              pathOf(skill),
              old.isEmpty(),
              (projectFolder.isGlobal() ? scopes() : Stream.of(projectFolder))
                  .flatMap(scope -> manifest(scope).problems().stream())
                  .filter(problem -> problem.skillIds().contains(skill.name()))
                  .toList());
        });
  }

  public Removed remove(Named request) {
    Skill skill = find(request);
    if (skill.projectFolder().isGlobal()
        && request.project() != null
        && !request.project().isBlank()
        && !access.projectFolder(request.project()).isGlobal()) {
      throw new UsageException(
          "%s is a global skill; disable it for this project, or remove it with the project 'global'"
              .formatted(skill.name()));
    }
    return change(
        skill.projectFolder(),
        "remove_skill",
        writer -> {
          writer.move(skill.root(), Trash.placeFor(skill.root(), access.now()));
          writer.log(skill.name());
          return new Removed(pathOf(skill));
        });
  }

  /** A project's own switch outranks the global one. */
  public Toggle toggle(Toggle request) {
    Skill skill = find(new Named(request.name(), request.project()));
    ProjectFolder scope = access.projectFolder(request.project());
    return change(
        new ProjectFolder(access.store(), scope.name()),
        "toggle_skill",
        writer -> {
          access
              .local()
              .update(
                  LocalState.PREFERENCES,
                  file -> {
                    ObjectNode switches = file.withObjectProperty(DISABLED);
                    String key = scope.name() + ":" + skill.identity();
                    switches.remove(key);
                    if (isEnabled(switches, scope, skill) != request.enabled()) {
                      switches.put(key, !request.enabled());
                    }
                  });
          writer.log(skill.name());
          return new Toggle(skill.name(), request.enabled(), scope.name());
        });
  }

  /**
   * It concerns this machine alone, so a reader may do it too. No tool offers it: it is a person's
   * decision.
   */
  public Approved approve(Approve request) {
    access.requireWritable();
    Approvals approvals = new Approvals(access);
    List<Skill> skills =
        request.name() != null
            ? List.of(find(new Named(request.name(), request.project())))
            : access.projectFolders(request.project()).stream()
                .flatMap(projectFolder -> Skill.on(projectFolder).stream())
                .filter(skill -> !approvals.isApproved(skill))
                .toList();
    for (Skill skill : skills) {
      approvals.approve(skill, request.version());
    }
    access.announce(CHANGED, null, Map.of());
    return new Approved(skills.stream().map(Skills::pathOf).toList());
  }

  /** The skills in view that wait for approval, as {@code project/name}. */
  public List<String> waiting() {
    Approvals approvals = new Approvals(access);
    return access.projectFolders().stream()
        .flatMap(projectFolder -> Skill.on(projectFolder).stream())
        .filter(skill -> !approvals.isApproved(skill))
        .map(skill -> skill.projectFolder().name() + "/" + skill.name())
        .toList();
  }

  private <T> T change(ProjectFolder projectFolder, String action, Function<StoreWriter, T> work) {
    T result = access.write(projectFolder, action, work);
    access.announce(CHANGED, projectFolder.name(), Map.of());
    return result;
  }

  private SkillManifest manifest(ProjectFolder scope, Approvals approvals) {
    JsonNode switches = access.local().data(LocalState.PREFERENCES).path(DISABLED);
    boolean wanted = scope.config().path("skills").asBoolean(true);
    Map<String, List<Skill>> byName =
        candidates(scope).stream()
            .collect(Collectors.groupingBy(Skill::identity, TreeMap::new, Collectors.toList()));
    return SkillManifest.of(
        scope,
        byName.values().stream()
            .map(
                rivals -> {
                  // One that waits for approval has no effect, and so hides no other.
                  Optional<Skill> approved =
                      rivals.stream().filter(approvals::isApproved).findFirst();
                  Skill skill = approved.orElse(rivals.getFirst());
                  return new SkillManifest.Winner(
                      skill,
                      rivals.stream().filter(rival -> !rival.equals(skill)).toList(),
                      wanted && isEnabled(switches, scope, skill),
                      approved.isPresent(),
                      skill.read().frontmatter());
                })
            .toList(),
        access.now());
  }

  private static boolean isEnabled(JsonNode switches, ProjectFolder scope, Skill skill) {
    return !switches
        .path(scope.name() + ":" + skill.identity())
        .asBoolean(
            switches.path(skill.projectFolder().name() + ":" + skill.identity()).asBoolean(false));
  }

  /** Strongest first. */
  private List<Skill> candidates(ProjectFolder scope) {
    return Stream.concat(
            Stream.of(scope, access.global()),
            access.projectFolders().stream().filter(ProjectFolder::isGlobal))
        .distinct()
        .flatMap(projectFolder -> Skill.on(projectFolder).stream())
        .toList();
  }

  private Stream<ProjectFolder> scopes() {
    return Stream.concat(
        Stream.of(access.global()),
        access.projectFolders().stream().filter(projectFolder -> !projectFolder.isGlobal()));
  }

  private Skill find(Named request) {
    boolean scoped = request.project() != null && !request.project().isBlank();
    List<Skill> found =
        named(
                scoped
                    ? candidates(access.projectFolder(request.project()))
                    : access.projectFolders().stream()
                        .flatMap(projectFolder -> Skill.on(projectFolder).stream())
                        .toList(),
                plain(request.name()))
            .toList();
    if (found.isEmpty()) {
      throw KnowledgeException.notFound(
          "skill", request.name(), "`recollect skills list` or list_skills lists them");
    }
    List<String> owners =
        found.stream().map(skill -> skill.projectFolder().name()).distinct().toList();
    if (!scoped && owners.size() > 1) {
      throw new KnowledgeException(
          KnowledgeException.Code.AMBIGUOUS_MATCH,
          "the skill %s is in %s; name the project"
              .formatted(found.getFirst().name(), String.join(" and ", owners)));
    }
    return found.getFirst();
  }

  private static Stream<Skill> named(List<Skill> skills, String name) {
    return skills.stream().filter(skill -> skill.name().equalsIgnoreCase(name));
  }

  private static String plain(String name) {
    return name.strip().replaceFirst("(?i)\\.md$", "");
  }

  private static String pathOf(Skill skill) {
    return skill.projectFolder().store().resolve(skill.main()).toString();
  }
}
