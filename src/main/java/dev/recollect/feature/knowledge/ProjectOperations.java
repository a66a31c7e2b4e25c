package dev.recollect.feature.knowledge;

import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.List;

/** The projects, as lists and pages show them. */
public final class ProjectOperations {
  private ProjectOperations() {}

  /** The names of the knowledge projects in view. */
  public record Names() implements KnowledgeOperation<List<String>> {
    @Override
    public List<String> run(StoreAccess access) {
      return access.projectFolders().stream().map(ProjectFolder::name).distinct().toList();
    }
  }

  public record Overviews() implements KnowledgeOperation<List<ProjectOverview>> {
    @Override
    public List<ProjectOverview> run(StoreAccess access) {
      return access.projectFolders().stream()
          .map(folder -> ProjectOverview.of(access, folder))
          .toList();
    }
  }

  /** Those with only a repository too. */
  public record ListAll() implements KnowledgeOperation<List<ProjectDirectory.Listed>> {
    @Override
    public List<ProjectDirectory.Listed> run(StoreAccess access) {
      return new ProjectDirectory(access).list();
    }
  }

  public record Get(String name) implements KnowledgeOperation<ProjectDirectory.Listed> {
    @Override
    public ProjectDirectory.Listed run(StoreAccess access) {
      return new ProjectDirectory(access).named(name);
    }
  }

  public record Brief(String name) implements KnowledgeOperation<String> {
    @Override
    public String run(StoreAccess access) {
      return ProjectOverview.of(access, access.projectFolder(name)).brief();
    }
  }

  public record Count(String name) implements Operation<Counts> {
    @Override
    public Counts run(OperationContext context) {
      KnowledgeServices knowledge = KnowledgeServices.of(context);
      return new Counts(
          knowledge.findings().written(name, false).size(),
          knowledge.tasks().list(name).stream().filter(task -> !task.checked()).count(),
          knowledge.review().written(knowledge.access().projectFolder(name)));
    }
  }

  public record Counts(int findings, long openTasks, int toReview) {}
}
