package dev.recollect.feature.issue;

import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Help;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.function.Consumer;

/** What a user can do with this machine's own solved issues and its membership of a team. */
public final class TeamOperations {
  private TeamOperations() {}

  public record Status() implements Operation<LocalIssues.TeamStatus> {
    @Override
    public LocalIssues.TeamStatus run(OperationContext context) {
      return context.get(LocalIssues.class).teamStatus();
    }
  }

  public record SyncNow() implements Operation<LocalIssues.TeamStatus>, Operation.Write {
    @Override
    public LocalIssues.TeamStatus run(OperationContext context) {
      return context.get(LocalIssues.class).sync(context.caller());
    }
  }

  public record Leave() implements Operation<LocalIssues.TeamStatus>, Operation.Write {
    @Override
    public LocalIssues.TeamStatus run(OperationContext context) {
      return context.get(LocalIssues.class).leave(context.caller());
    }
  }

  public record Publish(
      SolvedIssues.Named issue, @Default("project") @Help("project or public") Tier tier)
      implements Operation<SolvedIssues.Saved>, Operation.Write {
    @Override
    public SolvedIssues.Saved run(OperationContext context) {
      return context.get(LocalIssues.class).publish(context.caller(), issue, tier);
    }
  }

  public record Import(Importer.Request file)
      implements Operation<Importer.Result>, Operation.Write {
    @Override
    public Importer.Result run(OperationContext context) {
      return context.get(LocalIssues.class).importFile(context.caller(), file);
    }
  }

  public record ExportMarkdown(Consumer<String> sink) implements Operation<Long> {
    @Override
    public Long run(OperationContext context) {
      return context.get(LocalIssues.class).exportMarkdown(sink);
    }
  }
}
