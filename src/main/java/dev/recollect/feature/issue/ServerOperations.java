package dev.recollect.feature.issue;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.config.TeamOptions;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Help;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an admin can do with a team server's tokens and entries, whether or not it runs. */
public final class ServerOperations {
  private ServerOperations() {}

  public record CreateToken(
      @Positional("USER") @Help("Whose it is; entries carry this name") String user,
      @Help("The team that shares its project entries") @Nullable String team,
      @Help("It may change any entry, and sees those with no author") boolean admin)
      implements Operation<Tokens.Issued>, Operation.WithoutSettings {
    @Override
    public Tokens.Issued run(OperationContext context) {
      return withTokens(context, (tokens, viewer) -> tokens.create(viewer, user, team, admin));
    }
  }

  public record ListTokens()
      implements Operation<List<RegistryTables.Token>>, Operation.WithoutSettings {
    @Override
    public List<RegistryTables.Token> run(OperationContext context) {
      return withTokens(context, Tokens::list);
    }
  }

  public record TokensRequired() implements Operation<Boolean>, Operation.WithoutSettings {
    @Override
    public Boolean run(OperationContext context) {
      return withTokens(context, (tokens, _) -> tokens.required());
    }
  }

  public record RevokeToken(
      @Positional("WHICH") @Help("A token's id, the token itself, or a user for all of theirs")
          String which)
      implements Operation<List<RegistryTables.Token>>, Operation.WithoutSettings {
    @Override
    public List<RegistryTables.Token> run(OperationContext context) {
      return withTokens(context, (tokens, viewer) -> tokens.revoke(viewer, which));
    }
  }

  /** Hands the entries that have no author to a team. */
  public record Adopt(
      @Positional("TEAM") @Help("The team that may read them from now on") String team,
      @Help("Who may change them, besides the admins") @Nullable String owner)
      implements Operation<Adopted>, Operation.WithoutSettings {
    @Override
    public Adopted run(OperationContext context) {
      String name = Tokens.name("team", team);
      String author = owner == null ? null : Tokens.name("user", owner);
      return new Adopted(
          name, asAdmin(context, archive -> UnownedEntryAssigner.adopt(archive, name, author)));
    }
  }

  public record Adopted(String team, int entries) {}

  public record Audit(@Named({"-k", "-n", "--limit"}) @Default("50") @Help("How many") int limit)
      implements Operation<List<RegistryTables.AuditEntry>>, Operation.WithoutSettings {
    @Override
    public List<RegistryTables.AuditEntry> run(OperationContext context) {
      if (limit < 1) {
        throw new UsageException("-n must be 1 or more, not " + limit);
      }
      return asAdmin(context, archive -> archive.readRegistry(tables -> tables.auditLog(limit)));
    }
  }

  public record Import(Importer.Request file) implements Operation<Importer.Result> {
    @Override
    public Importer.Result run(OperationContext context) {
      Settings settings = context.caller().settings();
      Tier fallback = settings.get(TeamOptions.DEFAULT_TIER);
      // Naming a team and no author means that the entries are for that team to read.
      Tier tier =
          fallback == Tier.PERSONAL && file.team() != null && file.owner() == null
              ? Tier.PROJECT
              : fallback;
      Masker masker = new Masker(settings.get(Options.REDACT_ENTROPY));
      return asAdmin(
          context,
          archive -> new Importer(archive, masker::mask, file, tier).run(settings.environment()));
    }
  }

  public record ExportMarkdown(Consumer<String> sink)
      implements Operation<Long>, Operation.WithoutSettings {
    @Override
    public Long run(OperationContext context) {
      return asAdmin(context, archive -> MarkdownWriter.write(archive, sink));
    }
  }

  private static <T> T withTokens(OperationContext context, BiFunction<Tokens, Viewer, T> work) {
    ServerRegistry registry = context.get(ServerRegistry.class);
    return registry.administer(archive -> work.apply(new Tokens(archive), registry.viewer()));
  }

  private static <T> T asAdmin(OperationContext context, Function<Archive, T> work) {
    ServerRegistry registry = context.get(ServerRegistry.class);
    if (!registry.viewer().administers()) {
      throw new RecollectException("only an admin can do this");
    }
    return registry.administer(work);
  }
}
