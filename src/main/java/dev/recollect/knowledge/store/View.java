package dev.recollect.knowledge.store;

import dev.recollect.config.Environment;
import dev.recollect.config.Options;
import dev.recollect.config.Setting;
import dev.recollect.config.Settings;
import dev.recollect.git.Worktree;
import dev.recollect.ingest.Freshness;
import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.model.Note;
import dev.recollect.model.Project;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Caller;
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
public final class View {

  private final Library library;
  private final Caller caller;
  private final Store store;
  private final Settings settings;
  private final Map<Shelf, Project> newcomers = new HashMap<>();
  private @Nullable List<Mount> mounts;
  private @Nullable List<Shelf> all;
  private Freshness.@Nullable Here place;

  public View(Library library, Caller caller) {
    this.library = library;
    this.caller = caller;
    Environment environment = caller.environment();
    Settings.Resolved<String> folder = caller.settings().resolve(Options.KNOWLEDGE);
    Environment base =
        folder.source() == Settings.Source.FILE
            ? environment.in(environment.userHome())
            : environment;
    this.store =
        library.open(
            folder.value().isEmpty()
                ? environment.dataHome().resolve("knowledge")
                : base.resolve(folder.value()),
            environment);
    this.settings = DotEnv.beneath(caller.settings(), store.read(".env"));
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

  public Memory memory() {
    return library.memory();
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
            library.open(caller.environment().userHome().resolve(".phren"), caller.environment()))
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
                    ? Structured.text(store.data(Profile.MACHINES).path(machine()))
                        .filter(Profile.namesIn(store)::contains)
                    : Optional.empty())
        .map(name -> Profile.named(store, name));
  }

  /** The primary store first. */
  public List<Mount> mounts() {
    if (mounts == null) {
      mounts = Mounts.of(store, settings, folder -> library.open(folder, caller.environment()));
    }
    return mounts;
  }

  /** The projects that are listed and searched. A profile limits those of the primary store. */
  public List<Shelf> shelves() {
    Optional<Profile> profile = profile();
    return everyShelf().stream()
        .filter(
            shelf ->
                !shelf.store().equals(store)
                    || profile.map(one -> one.includes(shelf)).orElse(true))
        .toList();
  }

  /** Those in view, and those of the caller's repository even if the profile lacks them. */
  public List<Shelf> searchedShelves() {
    return profile().isEmpty()
        ? shelves()
        : Stream.concat(shelves().stream(), allOfRepository().stream()).distinct().toList();
  }

  /** The named project, or those in view for no name or "all". */
  public List<Shelf> shelves(@Nullable String name) {
    return name == null || name.isBlank() || name.strip().equalsIgnoreCase("all")
        ? shelves()
        : List.of(shelf(name));
  }

  /** The named project, those in view for "all", or the caller's own for no name. */
  public List<Shelf> shelvesOrOwn(@Nullable String name) {
    if (name != null && !name.isBlank()) {
      return shelves(name);
    }
    List<Shelf> own = allHere();
    return own.isEmpty() ? List.of(shelfFor(null)) : own;
  }

  /** Like {@link #shelves(String)}, without those of read-only stores unless one is named. */
  public List<Shelf> writableShelves(@Nullable String name) {
    List<Shelf> some = shelves(name);
    return some.size() == 1 && name != null
        ? some
        : some.stream().filter(shelf -> !isReadOnly(shelf)).toList();
  }

  /** For work that is passed over, not refused, when the caller may not do it. */
  public boolean mayWrite(Shelf shelf) {
    return Roles.mayWrite(actor(), shelf) && !isReadOnly(shelf);
  }

  boolean isReadOnly(Shelf shelf) {
    return mounts().stream()
        .anyMatch(
            mount -> mount.store().equals(shelf.store()) && mount.role() == Mount.Role.READONLY);
  }

  public Shelf global() {
    return new Shelf(store, Note.GLOBAL);
  }

  /** A project by its own name or its repository's, whether or not the profile has it. */
  public Optional<Shelf> find(String name) {
    String wanted = name.strip();
    return everyShelf().stream()
        .filter(shelf -> shelf.name().equalsIgnoreCase(wanted))
        .findFirst()
        .or(
            () ->
                wanted.equalsIgnoreCase(Note.GLOBAL)
                    ? Optional.of(global())
                    : memory().projects().catalog().withName(wanted).flatMap(this::shelfOf));
  }

  /** The named project, which must exist; for no name, the caller's. */
  public Shelf shelf(@Nullable String name) {
    return name == null || name.isBlank()
        ? shelfFor(null)
        : find(name)
            .orElseThrow(
                () ->
                    Refusal.notFound(
                        "knowledge project",
                        name,
                        "`recollect store projects` or list_projects lists them"));
  }

  /**
   * Like {@link #shelf}, but a project that does not exist is made by the first write to it.
   * Outside any project, it is the global one.
   */
  public Shelf shelfFor(@Nullable String name) {
    if (name == null || name.isBlank()) {
      return here()
          .or(() -> Optional.ofNullable(place().project()).map(this::newShelf))
          .orElseGet(this::global);
    }
    if (name.strip().equalsIgnoreCase("all")) {
      return global();
    }
    return find(name)
        .or(() -> memory().projects().catalog().withName(name).map(this::newShelf))
        .orElseGet(() -> new Shelf(store, name.strip().toLowerCase(Locale.ROOT)));
  }

  /** The existing project of the caller's folder. */
  public Optional<Shelf> here() {
    Freshness.Here place = place();
    Optional<Shelf> around = Links.shelfAround(caller.environment().directory(), everyShelf());
    if (place.tree() == null || place.project() == null) {
      return around;
    }
    // In a monorepo, a project for a subfolder is closer than the repository's own.
    Path root = place.tree().root();
    Project project = place.project();
    return Links.partAround(caller.environment().directory(), root, partsOf(project))
        .or(() -> around.equals(Links.shelfAround(root, everyShelf())) ? shelfOf(project) : around);
  }

  /** That project, which takes the writes, and any others that are about the whole repository. */
  public List<Shelf> allHere() {
    return Stream.concat(
            here().stream(),
            Stream.ofNullable(place().project()).flatMap(project -> shelvesOf(project).stream()))
        .distinct()
        .toList();
  }

  /** Those, and the projects for the repository's other folders. */
  public List<Shelf> allOfRepository() {
    return Stream.concat(
            allHere().stream(),
            Stream.ofNullable(place().project()).flatMap(project -> partsOf(project).stream()))
        .distinct()
        .toList();
  }

  public Freshness.Here place() {
    if (place == null) {
      place = Freshness.locate(memory(), caller);
    }
    return place;
  }

  public Optional<Shelf> shelfOf(Project project) {
    return shelvesOf(project).stream().findFirst();
  }

  public List<Shelf> shelvesOf(Project project) {
    return Links.shelvesOf(project, everyShelf());
  }

  public List<Shelf> partsOf(Project project) {
    return Links.partsOf(project, everyShelf());
  }

  /** Empty for a note from another caller's store, or from no store. */
  public Optional<Shelf> shelfOf(Note note) {
    return everyShelf().stream()
        .filter(
            shelf ->
                shelf.name().equals(note.origin().project())
                    && shelf.store().root().toString().equals(note.origin().root()))
        .findFirst();
  }

  public Optional<Path> checkoutOf(Shelf shelf) {
    return Optional.ofNullable(place().tree())
        .filter(_ -> allOfRepository().contains(shelf))
        .map(Worktree::root)
        .or(() -> Links.checkoutOf(shelf, memory().projects().catalog()));
  }

  public Policy policy(Shelf shelf) {
    return new Policy(shelf, profile(), settings);
  }

  /** This machine's own state, which is neither synced nor guarded by roles. */
  public LocalState local() {
    return new LocalState(store);
  }

  /** Makes a change as a contributor. {@code action} names it in the audit log. */
  public <T> T write(Shelf shelf, String action, Function<Pen, T> work) {
    return write(shelf, Roles.Role.CONTRIBUTOR, action, work);
  }

  public <T> T write(Shelf shelf, Roles.Role needed, String action, Function<Pen, T> work) {
    permit(shelf, needed, action);
    return shelf
        .store()
        .exclusively(
            () -> {
              Pen pen = new Pen(this, shelf, newcomers.get(shelf));
              try {
                T result = work.apply(pen);
                if (pen.hasWritten() && Links.lacksRemote(shelf)) {
                  Optional.ofNullable(place().project())
                      .filter(_ -> allOfRepository().contains(shelf))
                      .ifPresent(pen::link);
                }
                return result;
              } finally {
                if (pen.hasWritten()) {
                  refresh();
                  shelf.store().touch();
                  library.written(this);
                  new Guard(this).audit(shelf, action, pen.summary());
                }
              }
            });
  }

  /** Looks at the stores and projects anew, after a change that no pen made. */
  public void refresh() {
    all = null;
    mounts = null;
  }

  /** Throws where nothing at all may be written, not even this machine's own state. */
  public void requireWritable() {
    new Guard(this).requireWritable();
  }

  /** Throws unless the caller may make such a change. */
  public void permit(Shelf shelf, Roles.Role needed, String action) {
    new Guard(this).permit(shelf, needed, action);
  }

  public void announce(String event, @Nullable String project, Map<String, String> variables) {
    library.announce(this, new Library.Event(event, project, variables));
  }

  /** Whatever the profile. */
  List<Shelf> everyShelf() {
    if (all == null) {
      all = mounts().stream().flatMap(mount -> mount.shelves().stream()).toList();
    }
    return all;
  }

  /** An unused name for a repository's project, which the first write links to it. */
  public Shelf newShelf(Project project) {
    String plain = Shelf.nameFor(project.name());
    Shelf shelf =
        Stream.concat(
                Stream.of(plain), IntStream.iterate(2, n -> n + 1).mapToObj(n -> plain + "-" + n))
            .filter(
                name ->
                    everyShelf().stream().noneMatch(taken -> taken.name().equalsIgnoreCase(name)))
            .map(name -> new Shelf(store, name))
            .findFirst()
            .orElseThrow();
    newcomers.put(shelf, project);
    return shelf;
  }
}
