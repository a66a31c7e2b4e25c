package dev.recollect.feature.setup;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.recollect.base.config.ConfigFile;
import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.config.Settings;
import dev.recollect.base.config.ValueKind;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.embed.HttpConnections;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.Profile;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.operation.Verbatim;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@code config} and {@code exclude} operations. */
public final class ConfigOperations {
  /** Sets a setting to these words; none unsets it. */
  public record Change(
      @Positional("KEY") @Help("The setting") String key,
      @Positional("VALUE") @Help("Its value; several for a list") List<String> words)
      implements Operation<Value>, Operation.Write {
    @Override
    public Value run(OperationContext context) {
      return context.get(ConfigOperations.class).change(context.caller(), this);
    }
  }

  public record Exclude(
      @Positional("PATH") @Help("A folder; it need not exist yet") String path,
      @Help("Let the folder in again") boolean remove)
      implements Operation<Excluded>, Operation.Write {
    @Override
    public Excluded run(OperationContext context) {
      return context.get(ConfigOperations.class).exclude(context.caller(), this);
    }
  }

  /** {@code value} is as JSON would have it, {@code text} as the file would. */
  public record Value(String key, Object value, @JsonIgnore String text, String origin, String help)
      implements Verbatim {}

  public record Listing(String file, List<Value> settings) {}

  public record Get(@Positional("KEY") @Help("The setting") String key)
      implements Operation<Value> {
    @Override
    public Value run(OperationContext context) {
      return valueOf(context.caller().settings(), Options.named(key));
    }
  }

  public record ListAll() implements Operation<Listing> {
    @Override
    public Listing run(OperationContext context) {
      Settings settings = context.caller().settings();
      return new Listing(
          settings.file().path().toString(),
          Options.ALL.stream().map(setting -> valueOf(settings, setting)).toList());
    }
  }

  /**
   * {@code repos} are those with items already stored from there, which exclusion does not erase.
   */
  public record Excluded(String path, boolean excluded, List<String> repos) {}

  private final Storage storage;

  public ConfigOperations(Storage storage) {
    this.storage = storage;
  }

  private static <T> Value valueOf(Settings settings, Setting<T> setting) {
    Settings.Resolved<T> resolved = settings.resolve(setting);
    T value = resolved.value();
    return new Value(
        setting.key(),
        value instanceof Enum<?> choice ? Choices.label(choice) : value,
        setting.kind().toToml().apply(value),
        resolved.origin(),
        setting.help());
  }

  public synchronized Value change(Caller caller, Change request) {
    Setting<?> setting = Options.named(request.key());
    ConfigFile file = ConfigFile.read(caller.environment().dataHome());
    if (request.words().isEmpty()) {
      file.unset(setting);
    } else {
      requireUsable(caller, setting, String.join(" ", request.words()).strip());
      set(
          file,
          setting,
          request.words().stream()
              .map(word -> anchored(setting, word, caller.environment()))
              .toList());
    }
    Settings changed = Settings.of(caller.environment());
    if (changed.resolve(setting).source() == Settings.Source.VARIABLE) {
      caller
          .feedback()
          .notice("%s is set, and overrides the file".formatted(changed.resolve(setting).origin()));
    }
    Caller after = new Caller(changed, caller.patience(), caller.feedback(), caller.key());
    new Indexer(storage).settingChanged(after, setting);
    if (setting.equals(Options.KNOWLEDGE)) {
      new StoreAccess(OpenStores.of(storage), after)
          .missingStore()
          .ifPresent(caller.feedback()::notice);
    }
    return valueOf(changed, setting);
  }

  public synchronized Excluded exclude(Caller caller, Exclude request) {
    Environment environment = caller.environment();
    Path folder = environment.resolve(request.path());
    List<String> paths = new ArrayList<>(Settings.of(environment).inFile(Options.EXCLUDE).value());
    boolean was =
        paths.removeIf(path -> environment.in(environment.userHome()).resolve(path).equals(folder));
    if (request.remove() && !was) {
      throw new RecollectException(
          "%s is not excluded; `recollect config get exclude` lists what is".formatted(folder));
    }
    if (!request.remove()) {
      paths.add(folder.toString());
      if (!Files.exists(folder)) {
        caller
            .feedback()
            .notice("%s does not exist now; it is excluded all the same".formatted(folder));
      }
    }
    change(caller, new Change(Options.EXCLUDE.key(), paths));
    String real = FolderNames.real(FolderNames.of(folder));
    Set<Long> stored =
        storage.archive().counts().stream().map(Archive.Count::project).collect(Collectors.toSet());
    List<String> repos =
        storage.projects().catalog().all().stream()
            .filter(
                project ->
                    !request.remove()
                        && stored.contains(project.id())
                        && project.aliases().stream()
                            .anyMatch(alias -> FolderNames.contains(real, alias.value())))
            .map(Project::name)
            .toList();
    return new Excluded(folder.toString(), !request.remove(), repos);
  }

  /** Refuses a text that would make later commands fail. */
  private void requireUsable(Caller caller, Setting<?> setting, String value) {
    if (setting.equals(Options.PROFILE) && !value.isEmpty()) {
      Profile _ = Profile.named(new StoreAccess(OpenStores.of(storage), caller).store(), value);
    }
    if (setting.equals(Options.LLM_ENDPOINT) && !value.isEmpty()) {
      URI _ = HttpConnections.address(setting.key(), value);
    }
  }

  /** A folder typed on the command line is meant from there, but is read later from anywhere. */
  private static String anchored(Setting<?> setting, String word, Environment environment) {
    boolean isFolder =
        setting.kind().equals(ValueKind.PATHS)
            || (setting.equals(Options.KNOWLEDGE) && !word.isBlank())
            || (setting.equals(Options.MODEL) && Files.isDirectory(environment.resolve(word)));
    return isFolder && !word.startsWith("~") ? environment.resolve(word).toString() : word;
  }

  private static <T> void set(ConfigFile file, Setting<T> setting, List<String> words) {
    file.set(
        setting,
        setting
            .kind()
            .parse()
            .apply(words)
            .orElseThrow(
                () ->
                    new UsageException(
                        "'%s' is no value for %s; expected %s"
                            .formatted(
                                Texts.cut(String.join(" ", words), 60),
                                setting.key(),
                                setting.kind().expected()))));
  }
}
