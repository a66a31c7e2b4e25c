package dev.recollect.feature.knowledge.store;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.HostName;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Worktree;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.OperationContext;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one request sees of written knowledge, and its only way to change any. For one thread. */
public final class StoreAccess {

  private final OpenStores openStores;
  private final Caller caller;
  private final Store store;
  private final Settings settings;
  private final Map<ProjectFolder, Project> newcomers = new HashMap<>();
  private @Nullable List<RegisteredStore> registeredStores;
  private @Nullable List<ProjectFolder> all;
  private IndexRefresher.@Nullable Here place;

  public StoreAccess(OpenStores openStores, Caller caller) {
    this.openStores = openStores;
    this.caller = caller;
    Environment environment = caller.environment();
    Settings.Resolved<String> folder = caller.settings().resolve(Options.KNOWLEDGE);
    Environment base =
        folder.source() == Settings.Source.FILE
            ? environment.in(environment.userHome())
            : environment;
    this.store =
        openStores.open(
            folder.value().isEmpty()
                ? environment.dataHome().resolve("knowledge")
                : base.resolve(folder.value()),
            environment);
    this.settings = DotEnv.beneath(caller.settings(), store.read(".env"));
  }

  public static StoreAccess of(OperationContext context) {
    return new StoreAccess(OpenStores.of(context.get(Storage.class)), context.caller());
  }

  public Caller caller() {
    return caller;
  }

  /** The caller's, with the store's {@code .env} filling in what they leave unset. */
  public Settings settings() {
    return settings;
  }

  /** The primary store. It may not exist yet. */
  public Store store() {
    return store;
  }

  /** A warning, if the folder that was chosen for the store is not there: it may be mistyped. */
  public Optional<String> missingStore() {
    return caller.settings().get(Options.KNOWLEDGE).isEmpty() || store.has("")
        ? Optional.empty()
        : Optional.of(
            "the knowledge store %s does not exist; the first write makes it, unless you correct the setting"
                .formatted(store.root()));
  }

  public Storage storage() {
    return openStores.storage();
  }

  /** phren dates everything in UTC. */
  public LocalDate today() {
    return LocalDate.now(ZoneOffset.UTC);
  }

  public Instant now() {
    return Instant.ofEpochMilli(System.currentTimeMillis());
  }

  public String actor() {
    return setting(Options.ACTOR)
        .or(
            () ->
                Stream.of("USER", "LOGNAME", "USERNAME")
                    .flatMap(name -> caller.environment().variable(name).stream())
                    .findFirst())
        .orElseGet(() -> System.getProperty("user.name", "unknown"));
  }

  public String machine() {
    return Stream.of(
            store,
            openStores.open(
                caller.environment().userHome().resolve(".phren"), caller.environment()))
        .map(folder -> folder.read(".machine-id").line(0).strip())
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElseGet(HostName::get);
  }

  public Optional<String> setting(Setting<String> setting) {
    return Optional.of(settings.get(setting)).filter(value -> !value.isEmpty());
  }

  /** With a scope in force, only what is shared or in that scope is seen. */
  public Optional<String> scope() {
    return setting(Options.SCOPE).map(name -> name.strip().toLowerCase(Locale.ROOT));
  }

  /** The scope to write under: the one that was given, else shared. */
  public String scopeFor(@Nullable String given) {
    String scope =
        given == null || given.isBlank() ? Note.SHARED : given.strip().toLowerCase(Locale.ROOT);
    if (!scope.matches("[a-z](?:-?[a-z0-9_]){0,63}")) {
      throw new UsageException(
          "a scope is one word, such as reviewer, not '%s'".formatted(Texts.cut(scope, 40)));
    }
    return scope;
  }

  public boolean sees(String scope) {
    return scope.equals(Note.SHARED) || scope().map(scope::equals).orElse(true);
  }

  /** The one that is named, else this machine's; with neither, every project is in view. */
  public Optional<Profile> profile() {
    return setting(Options.PROFILE)
        .or(
            () ->
                store.has(Profile.MACHINES)
                    ? JsonAndYaml.text(store.data(Profile.MACHINES).path(machine()))
                        .filter(Profile.namesIn(store)::contains)
                    : Optional.empty())
        .map(name -> Profile.named(store, name));
  }

  /** The primary store first. */
  public List<RegisteredStore> registeredStores() {
    if (registeredStores == null) {
      registeredStores =
          StoresFile.of(store, settings, folder -> openStores.open(folder, caller.environment()));
    }
    return registeredStores;
  }

  /** The projects that are listed and searched. A profile limits those of the primary store. */
  public List<ProjectFolder> projectFolders() {
    Optional<Profile> profile = profile();
    return everyProjectFolder().stream()
        .filter(
            projectFolder ->
                !projectFolder.store().equals(store)
                    || profile.map(one -> one.includes(projectFolder)).orElse(true))
        .toList();
  }

  /** Those in view, and those of the caller's repository even if the profile lacks them. */
  public List<ProjectFolder> searchedProjectFolders() {
    return profile().isEmpty()
        ? projectFolders()
        : Stream.concat(projectFolders().stream(), allOfRepository().stream()).distinct().toList();
  }

  /** The named project, or those in view for no name or "all". */
  public List<ProjectFolder> projectFolders(@Nullable String name) {
    return name == null || name.isBlank() || name.strip().equalsIgnoreCase("all")
        ? projectFolders()
        : List.of(projectFolder(name));
  }

  /** The named project, those in view for "all", or the caller's own for no name. */
  public List<ProjectFolder> projectFoldersOrOwn(@Nullable String name) {
    if (name != null && !name.isBlank()) {
      return projectFolders(name);
    }
    List<ProjectFolder> own = allHere();
    return own.isEmpty() ? List.of(projectFolderFor(null)) : own;
  }

  /**
   * Like {@link #projectFolders(String)}, without those of read-only stores unless one is named.
   */
  public List<ProjectFolder> writableProjectFolders(@Nullable String name) {
    List<ProjectFolder> some = projectFolders(name);
    return some.size() == 1 && name != null
        ? some
        : some.stream().filter(projectFolder -> !isReadOnly(projectFolder)).toList();
  }

  /** For work that is passed over, not refused, when the caller may not do it. */
  public boolean mayWrite(ProjectFolder projectFolder) {
    return Roles.mayWrite(actor(), projectFolder) && !isReadOnly(projectFolder);
  }

  boolean isReadOnly(ProjectFolder projectFolder) {
    return registeredStores().stream()
        .anyMatch(
            registered ->
                registered.store().equals(projectFolder.store())
                    && registered.role() == RegisteredStore.Role.READONLY);
  }

  public ProjectFolder global() {
    return new ProjectFolder(store, Note.GLOBAL);
  }

  /** A project by its own name or its repository's, whether or not the profile has it. */
  public Optional<ProjectFolder> find(String name) {
    String wanted = name.strip();
    return everyProjectFolder().stream()
        .filter(projectFolder -> projectFolder.name().equalsIgnoreCase(wanted))
        .findFirst()
        .or(
            () ->
                wanted.equalsIgnoreCase(Note.GLOBAL)
                    ? Optional.of(global())
                    : storage()
                        .projects()
                        .catalog()
                        .withName(wanted)
                        .flatMap(this::projectFolderOf));
  }

  /** The named project, which must exist; for no name, the caller's. */
  public ProjectFolder projectFolder(@Nullable String name) {
    return name == null || name.isBlank()
        ? projectFolderFor(null)
        : find(name)
            .orElseThrow(
                () ->
                    KnowledgeException.notFound(
                        "knowledge project",
                        name,
                        "`recollect store projects` or list_projects lists them"));
  }

  /**
   * Like {@link #projectFolder}, but a project that does not exist is made by the first write to
   * it. Outside any project, it is the global one.
   */
  public ProjectFolder projectFolderFor(@Nullable String name) {
    if (name == null || name.isBlank()) {
      return here()
          .or(() -> Optional.ofNullable(place().project()).map(this::newProjectFolder))
          .orElseGet(this::global);
    }
    if (name.strip().equalsIgnoreCase("all")) {
      return global();
    }
    return find(name)
        .or(() -> storage().projects().catalog().withName(name).map(this::newProjectFolder))
        .orElseGet(() -> new ProjectFolder(store, name.strip().toLowerCase(Locale.ROOT)));
  }

  /** The existing project of the caller's folder. */
  public Optional<ProjectFolder> here() {
    IndexRefresher.Here place = place();
    Optional<ProjectFolder> around =
        ProjectLinks.projectFolderAround(caller.environment().directory(), everyProjectFolder());
    if (place.tree() == null || place.project() == null) {
      return around;
    }
    // In a monorepo, a project for a subfolder is closer than the repository's own.
    Path root = place.tree().root();
    Project project = place.project();
    return ProjectLinks.partAround(caller.environment().directory(), root, partsOf(project))
        .or(
            () ->
                around.equals(ProjectLinks.projectFolderAround(root, everyProjectFolder()))
                    ? projectFolderOf(project)
                    : around);
  }

  /** That project, which takes the writes, and any others that are about the whole repository. */
  public List<ProjectFolder> allHere() {
    return Stream.concat(
            here().stream(),
            Stream.ofNullable(place().project())
                .flatMap(project -> projectFoldersOf(project).stream()))
        .distinct()
        .toList();
  }

  /** Those, and the projects for the repository's other folders. */
  public List<ProjectFolder> allOfRepository() {
    return Stream.concat(
            allHere().stream(),
            Stream.ofNullable(place().project()).flatMap(project -> partsOf(project).stream()))
        .distinct()
        .toList();
  }

  public IndexRefresher.Here place() {
    if (place == null) {
      place = IndexRefresher.locate(storage(), caller);
    }
    return place;
  }

  public Optional<ProjectFolder> projectFolderOf(Project project) {
    return projectFoldersOf(project).stream().findFirst();
  }

  public List<ProjectFolder> projectFoldersOf(Project project) {
    return ProjectLinks.projectFoldersOf(project, everyProjectFolder());
  }

  public List<ProjectFolder> partsOf(Project project) {
    return ProjectLinks.partsOf(project, everyProjectFolder());
  }

  /** Empty for a note from another caller's store, or from no store. */
  public Optional<ProjectFolder> projectFolderOf(Note note) {
    return everyProjectFolder().stream()
        .filter(
            projectFolder ->
                projectFolder.name().equals(note.origin().project())
                    && projectFolder.store().root().toString().equals(note.origin().root()))
        .findFirst();
  }

  public Optional<Path> checkoutOf(ProjectFolder projectFolder) {
    return Optional.ofNullable(place().tree())
        .filter(_ -> allOfRepository().contains(projectFolder))
        .map(Worktree::root)
        .or(() -> ProjectLinks.checkoutOf(projectFolder, storage().projects().catalog()));
  }

  public Policy policy(ProjectFolder projectFolder) {
    return new Policy(projectFolder, profile(), settings);
  }

  /** This machine's own state, which is neither synced nor guarded by roles. */
  public LocalState local() {
    return new LocalState(store);
  }

  /** Makes a change as a contributor. {@code action} names it in the audit log. */
  public <T> T write(ProjectFolder projectFolder, String action, Function<StoreWriter, T> work) {
    return write(projectFolder, Roles.Role.CONTRIBUTOR, action, work);
  }

  public <T> T write(
      ProjectFolder projectFolder,
      Roles.Role needed,
      String action,
      Function<StoreWriter, T> work) {
    permit(projectFolder, needed, action);
    return projectFolder
        .store()
        .exclusively(
            () -> {
              StoreWriter writer =
                  new StoreWriter(this, projectFolder, newcomers.get(projectFolder));
              try {
                T result = work.apply(writer);
                if (writer.hasWritten() && ProjectLinks.lacksRemote(projectFolder)) {
                  Optional.ofNullable(place().project())
                      .filter(_ -> allOfRepository().contains(projectFolder))
                      .ifPresent(writer::link);
                }
                return result;
              } finally {
                if (writer.hasWritten()) {
                  refresh();
                  projectFolder.store().touch();
                  openStores.written(this);
                  new WriteAuthorizer(this).audit(projectFolder, action, writer.summary());
                }
              }
            });
  }

  /** Looks at the stores and projects anew, after a change that no writer made. */
  public void refresh() {
    all = null;
    registeredStores = null;
  }

  /** Throws where nothing at all may be written, not even this machine's own state. */
  public void requireWritable() {
    new WriteAuthorizer(this).requireWritable();
  }

  /** Throws unless the caller may make such a change. */
  public void permit(ProjectFolder projectFolder, Roles.Role needed, String action) {
    new WriteAuthorizer(this).permit(projectFolder, needed, action);
  }

  public void announce(String event, @Nullable String project, Map<String, String> variables) {
    openStores.announce(this, new OpenStores.Event(event, project, variables));
  }

  /** Whatever the profile. */
  List<ProjectFolder> everyProjectFolder() {
    if (all == null) {
      all =
          registeredStores().stream()
              .flatMap(registered -> registered.projectFolders().stream())
              .toList();
    }
    return all;
  }

  /** An unused name for a repository's project, which the first write links to it. */
  public ProjectFolder newProjectFolder(Project project) {
    String plain = ProjectFolder.nameFor(project.name());
    ProjectFolder projectFolder =
        Stream.concat(
                Stream.of(plain), IntStream.iterate(2, n -> n + 1).mapToObj(n -> plain + "-" + n))
            .filter(
                name ->
                    everyProjectFolder().stream()
                        .noneMatch(taken -> taken.name().equalsIgnoreCase(name)))
            .map(name -> new ProjectFolder(store, name))
            .findFirst()
            .orElseThrow();
    newcomers.put(projectFolder, project);
    return projectFolder;
  }
}
