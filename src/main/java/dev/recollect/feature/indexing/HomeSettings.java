package dev.recollect.feature.indexing;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.config.Settings;
import dev.recollect.base.model.Agent;
import dev.recollect.component.agent.LogRoots;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.privacy.Masker;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.transcript.LogRoot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that belong to the data home and not to a request. Agents start us with odd
 * environments, so these are stored, and only {@code index} and {@code config} change them.
 */
public final class HomeSettings {
  private static final StateKey<State> KEY = new StateKey<>("home", State.class);

  /** A value, and whether a variable gave it; a mere default does not displace one that did. */
  record Kept<T>(T value, boolean fromVariable) {}

  record Root(Agent agent, String folder) {}

  record State(
      Kept<String> model,
      Kept<Boolean> entropy,
      boolean embeds,
      List<Root> seenLogs,
      List<Root> extraLogs,
      List<String> excluded) {}

  private final Archive archive;
  private volatile @Nullable State state;

  public HomeSettings(Archive archive) {
    this.archive = archive;
    this.state = archive.state(KEY).orElse(null);
  }

  /** Whether nothing was ever indexed here. */
  public boolean isNew() {
    return state == null;
  }

  public String model() {
    State now = state;
    return now == null ? Options.NO_MODEL : now.model().value();
  }

  /** False from {@code index --no-embed} until the next {@code index} without it. */
  public boolean embeds() {
    State now = state;
    return now == null || now.embeds();
  }

  public Masker masker() {
    State now = state;
    return new Masker(now != null && now.entropy().value());
  }

  public List<LogRoot> logRoots() {
    State now = state;
    return now == null
        ? List.of()
        : Stream.concat(now.seenLogs().stream(), now.extraLogs().stream())
            .distinct()
            .map(root -> new LogRoot(root.agent(), Path.of(root.folder())))
            .toList();
  }

  /** An exclusion applies as soon as any client knows of it. */
  List<String> excluded(Settings latest) {
    State now = state;
    return Stream.concat(
            now == null ? Stream.empty() : now.excluded().stream(), excludedIn(latest).stream())
        .distinct()
        .toList();
  }

  /**
   * Stores a client's settings. {@code changed} names one that was just set or unset on purpose.
   */
  synchronized void adopt(Settings settings, boolean embeds, @Nullable Setting<?> changed) {
    State old = state;
    State next =
        new State(
            keep(
                old == null || Options.MODEL.equals(changed) ? null : old.model(),
                modelIn(settings)),
            keep(
                old == null || Options.REDACT_ENTROPY.equals(changed) ? null : old.entropy(),
                settings.resolve(Options.REDACT_ENTROPY)),
            embeds,
            Stream.concat(
                    old == null ? Stream.empty() : old.seenLogs().stream(),
                    roots(LogRoots.defaults(settings.environment()).stream()))
                .distinct()
                .toList(),
            extraLogsIn(settings),
            excludedIn(settings));
    if (!next.equals(old)) {
      archive.write(
          transaction -> {
            transaction.setState(KEY, next);
            if (old != null && !next.excluded().containsAll(old.excluded())) {
              // Turns were passed over while their folder was excluded, so the logs are read again.
              archive
                  .holdings(LogSource.HOLDER)
                  .forEach(log -> transaction.release(LogSource.HOLDER, log.name()));
            }
          });
      state = next;
    }
  }

  /** The first request of any kind gives a new home its settings. */
  public void adoptIfNew(Settings settings) {
    if (isNew()) {
      adopt(settings, true, null);
    }
  }

  /** A sentence for each way in which a client's settings differ from the stored ones. */
  List<String> differences(Settings settings) {
    State now = state;
    if (now == null) {
      return List.of();
    }
    List<String> differences = new ArrayList<>();
    String model = keep(now.model(), modelIn(settings)).value();
    if (!model.equals(now.model().value())) {
      differences.add(
          "your settings name the model %s, but this home uses %s"
              .formatted(model, now.model().value()));
    }
    if (!keep(now.entropy(), settings.resolve(Options.REDACT_ENTROPY))
        .value()
        .equals(now.entropy().value())) {
      differences.add("your redact_entropy setting differs from this home's");
    }
    Stream.concat(
            roots(LogRoots.defaults(settings.environment()).stream()),
            extraLogsIn(settings).stream())
        .filter(
            root ->
                !now.seenLogs().contains(root)
                    && !now.extraLogs().contains(root)
                    && Files.isDirectory(Path.of(root.folder())))
        .forEach(
            root -> differences.add("the logs in %s are not indexed".formatted(root.folder())));
    return differences.stream()
        .map(difference -> difference + "; `recollect index` applies your settings")
        .toList();
  }

  private static <T> Kept<T> keep(@Nullable Kept<T> old, Settings.Resolved<T> wanted) {
    return old != null && old.fromVariable() && wanted.source() == Settings.Source.DEFAULT
        ? old
        : new Kept<>(wanted.value(), wanted.source() == Settings.Source.VARIABLE);
  }

  /** A model folder is stored by its whole path, since the next client may be anywhere. */
  private static Settings.Resolved<String> modelIn(Settings settings) {
    Settings.Resolved<String> model = settings.resolve(Options.MODEL);
    String name = model.value();
    if (name.equalsIgnoreCase(Options.NO_MODEL)) {
      name = Options.NO_MODEL;
    } else if (Files.isDirectory(settings.environment().resolve(name))) {
      name = settings.environment().resolve(name).toString();
    }
    return new Settings.Resolved<>(name, model.source(), model.origin());
  }

  private static List<Root> extraLogsIn(Settings settings) {
    return roots(
            Options.EXTRA_LOGS.entrySet().stream()
                .flatMap(
                    extra ->
                        settings.paths(extra.getValue()).stream()
                            .flatMap(folder -> LogRoots.of(extra.getKey(), folder).stream())))
        .toList();
  }

  static List<String> excludedIn(Settings settings) {
    return settings.paths(Options.EXCLUDE).stream().map(FolderNames::of).toList();
  }

  private static Stream<Root> roots(Stream<LogRoot> roots) {
    return roots.map(root -> new Root(root.agent(), root.folder().toString()));
  }
}
