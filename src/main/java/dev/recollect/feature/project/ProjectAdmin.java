package dev.recollect.feature.project;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Help;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code projects} operations: list them, and mend what was recognised wrongly. */
public final class ProjectAdmin {
  public record Listing() implements Operation<List<Summary>> {
    @Override
    public List<Summary> run(OperationContext context) {
      return new ProjectAdmin(context.get(Storage.class)).list();
    }
  }

  public record Merge(
      @Positional("FROM") @Help("The project that goes") String from,
      @Positional("INTO") @Help("The project that takes its items and folders") String into)
      implements Operation<Summary>, Operation.Write {
    @Override
    public Summary run(OperationContext context) {
      return new ProjectAdmin(context.get(Storage.class)).merge(context.caller(), this);
    }
  }

  public record Rename(
      @Positional("OLD") @Help("Its name now") String from,
      @Positional("NEW") @Help("Its new name") String to)
      implements Operation<Summary>, Operation.Write {
    @Override
    public Summary run(OperationContext context) {
      return new ProjectAdmin(context.get(Storage.class)).rename(this);
    }
  }

  public record Summary(
      String id, String name, long items, List<String> remotes, List<String> folders) {}

  private final Storage storage;

  public ProjectAdmin(Storage storage) {
    this.storage = storage;
  }

  public List<Summary> list() {
    return summaries(storage.projects().catalog().all());
  }

  public Summary merge(Caller caller, Merge request) {
    return storage
        .jobs()
        .run(
            caller.feedback(),
            () -> {
              Project from = storage.projects().catalog().named(request.from());
              Project into = storage.projects().catalog().named(request.into());
              if (from.equals(into)) {
                throw new UsageException(
                    "both names mean %s; give two projects".formatted(into.name()));
              }
              Project merged = storage.projects().merge(from, into);
              storage.checkouts().filesChanged();
              storage.feed().sync(storage.jobs());
              return summaries(List.of(merged)).getFirst();
            });
  }

  public Summary rename(Rename request) {
    return summaries(
            List.of(
                storage
                    .projects()
                    .rename(storage.projects().catalog().named(request.from()), request.to())))
        .getFirst();
  }

  private List<Summary> summaries(List<Project> projects) {
    Map<Long, Long> items =
        storage.archive().counts().stream()
            .collect(Collectors.toMap(Archive.Count::project, Archive.Count::items, Long::sum));
    return projects.stream()
        .map(
            project ->
                new Summary(
                    Hashes.hex(project.id()),
                    project.name(),
                    items.getOrDefault(project.id(), 0L),
                    project.aliasesOf(Project.Kind.REMOTE),
                    Stream.concat(
                            project.aliasesOf(Project.Kind.WORKTREE).stream(),
                            project.aliasesOf(Project.Kind.FOLDER).stream())
                        .distinct()
                        .toList()))
        .toList();
  }
}
