package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command about one project's written knowledge. */
abstract class KnowledgeCommand<T> extends Reporting {
  @Option(
      names = {"-p", "--project", "--repo"},
      paramLabel = "NAME",
      description = "A knowledge project or repository; default this one.")
  @Nullable String project;

  abstract T work(KnowledgeServices desk);

  abstract String describe(T result);

  @Override
  public void run(Console console) {
    console.report(json, work(console.desk()), this::describe);
  }

  static <R> String lines(List<R> rows, String none, Function<R, String> line) {
    return rows.isEmpty() ? none : rows.stream().map(line).collect(Collectors.joining("\n"));
  }

  /** A lone dash stands for standard input. */
  static List<String> orInput(List<String> words, Console console) {
    try {
      return words.equals(List.of("-"))
          ? List.of(
              TextFiles.decode(console.call.in().readNBytes(4 * StoreWriter.LONGEST_BODY + 4)))
          : words;
    } catch (IOException e) {
      throw new RecollectException("cannot read standard input (%s)".formatted(e.getMessage()), e);
    }
  }

  /** A command about one entry. */
  abstract static class OnOne<T> extends KnowledgeCommand<T> {
    @Parameters(index = "0", paramLabel = "ID", description = "Its id, or a part of its text.")
    String selector = "";

    EntryRef ref() {
      return EntryRef.of(project, selector);
    }
  }

  /** A command that gives one entry some text. */
  abstract static class WithText<T> extends OnOne<T> {
    @Parameters(
        index = "1..*",
        arity = "1..*",
        paramLabel = "TEXT",
        description = "The text; - reads standard input.")
    List<String> words = List.of();

    @Override
    public void run(Console console) {
      words = orInput(words, console);
      super.run(console);
    }

    String text() {
      return String.join(" ", words);
    }
  }

  /** A command that adds an entry. */
  abstract static class Adding<T> extends KnowledgeCommand<T> {
    @Parameters(
        arity = "1..*",
        paramLabel = "TEXT",
        description = "The text; - reads standard input.")
    List<String> words = List.of();

    @Override
    public void run(Console console) {
      words = orInput(words, console);
      super.run(console);
    }

    String text() {
      return String.join(" ", words);
    }
  }
}
