package dev.recollect.compat;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.util.Texts;
import dev.recollect.compat.fridai.FridaiImport;
import dev.recollect.compat.phren.PhrenImport;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.setup.ConfigOperations;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code init} offers to take over from the tools that Recollect replaces. */
public final class ReplacedToolImport {
  public enum Kind {
    /** The store is used where it lies. */
    ADOPT_PHREN,
    /** The store is copied, because there is written knowledge here that adopting it would hide. */
    IMPORT_PHREN,
    IMPORT_FRIDAI;

    public boolean isPhren() {
      return this != IMPORT_FRIDAI;
    }
  }

  public record Offer(Kind kind, String path) implements Operation<String>, Operation.Write {
    @Override
    public String run(OperationContext context) {
      return accept(context, this);
    }

    @Override
    public String alternative() {
      return "Run `recollect init` outside the sandbox.";
    }

    public String describe() {
      return switch (kind) {
        case ADOPT_PHREN -> "Use phren's store where it is, " + path + ", with phren's tools";
        case IMPORT_PHREN -> "Merge a copy of phren's store, " + path + ", and add phren's tools";
        case IMPORT_FRIDAI -> "Import fridai's notes and expired conversations from " + path;
      };
    }
  }

  /** Only looks. */
  public record FindOffers() implements Operation<List<Offer>> {
    @Override
    public List<Offer> run(OperationContext context) {
      return offers(context.caller().settings());
    }
  }

  private ReplacedToolImport() {}

  static List<Offer> offers(Settings settings) {
    Environment environment = settings.environment();
    List<Offer> offers = new ArrayList<>();
    Path phren = environment.resolve(environment.variable("PHREN_PATH").orElse("~/.phren"));
    boolean chosen =
        !settings.inFile(Options.KNOWLEDGE).value().isEmpty()
            || environment.variable(Options.KNOWLEDGE.variable()).isPresent();
    if (!chosen && holdsKnowledge(phren)) {
      boolean hides =
          environment.variable("PHREN_PATH").isEmpty()
              && holdsKnowledge(environment.dataHome().resolve("knowledge"));
      offers.add(new Offer(hides ? Kind.IMPORT_PHREN : Kind.ADOPT_PHREN, phren.toString()));
    }
    Path fridai = environment.resolve(environment.variable("FRIDAI_HOME").orElse("~/.fridai"));
    if (Files.isRegularFile(fridai.resolve("index.db"))) {
      offers.add(new Offer(Kind.IMPORT_FRIDAI, fridai.toString()));
    }
    return offers;
  }

  /** Returns what was done, in words. */
  private static String accept(OperationContext context, Offer offer) {
    Caller caller = context.caller();
    return switch (offer.kind()) {
      case ADOPT_PHREN -> {
        context
            .get(ConfigOperations.class)
            .change(
                caller,
                new ConfigOperations.Change(Options.KNOWLEDGE.key(), List.of(offer.path())));
        yield "Adopted phren's store at " + offer.path() + ".";
      }
      case IMPORT_PHREN ->
          "Copied %s from phren's store."
              .formatted(
                  Texts.count(
                      PhrenImport.run(StoreAccess.of(context), offer.path()).files(), "file"));
      case IMPORT_FRIDAI -> {
        FridaiImport.Result result = FridaiImport.run(StoreAccess.of(context), offer.path());
        result.problems().stream().limit(10).forEach(caller.feedback()::notice);
        yield "Imported %s and %s from fridai."
            .formatted(Texts.count(result.notes(), "note"), Texts.count(result.turns(), "turn"));
      }
    };
  }

  private static boolean holdsKnowledge(Path folder) {
    return Files.exists(folder.resolve(Store.ROOT_FILE))
        || Stream.of(requireNonNullElse(folder.toFile().listFiles(), new File[0]))
            .anyMatch(project -> new File(project, ProjectFolder.FINDINGS).isFile());
  }
}
