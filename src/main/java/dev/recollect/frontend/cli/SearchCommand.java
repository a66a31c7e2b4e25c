package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.SearchRequest;
import dev.recollect.feature.search.SearchResult;
import dev.recollect.feature.search.hit.Hit;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

@Command(
    name = "search",
    description = {
      "Search past conversations, code and commits.",
      "With no query, list the newest. The first search indexes first."
    },
    footer =
        "%nExample:%n  recollect search \"how did I fix the docker mount\"%n  recollect search --since 24h --branch main")
final class SearchCommand extends Reporting {
  private static final int LONGEST_REQUEST = 8_000_000;

  record Reply(List<Hit> hits, double tookMs) {}

  record Refusal(String error) {}

  @Parameters(
      paramLabel = "QUERY",
      description = "Any text. Put -- before one that starts with a dash.")
  List<String> words = new ArrayList<>();

  @Option(
      names = {"-k", "--limit"},
      paramLabel = "N",
      description = "How many hits; default 5.")
  @Nullable Integer k;

  @Option(
      names = "--repo",
      paramLabel = "NAME|all",
      description = "Default: the current repository, or all outside one.")
  @Nullable String repo;

  @Option(
      names = "--type",
      paramLabel = "T",
      description = "agent_turn, code, commit, note or issue.")
  @Nullable String type;

  @Option(names = "--since", paramLabel = "S", description = "24h, 7d, 2w, YYYY-MM or YYYY-MM-DD.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "S",
      description = "Like --since; a month or day is included whole.")
  @Nullable String until;

  @Option(names = "--agent", paramLabel = "A", description = "Only this agent's conversations.")
  @Nullable String agent;

  @Option(names = "--branch", paramLabel = "B", description = "Only conversations on this branch.")
  @Nullable String branch;

  @Option(
      names = "--file",
      paramLabel = "PATH",
      description = "Only what touches this file or folder.")
  @Nullable String file;

  @Option(
      names = "--user-only",
      description = "Only what you said: prompts, answers to questions, reasons for refusing.")
  boolean userOnly;

  @Option(names = "--explain", description = "Show the factors of each score.")
  boolean explain;

  @Option(
      names = "--batch",
      description = "Read a JSON request from each input line, and print a reply for each.")
  boolean batch;

  @Override
  public void run(Console console) {
    if (batch) {
      answerEachLine(console);
      return;
    }
    SearchResult result =
        console
            .services()
            .search
            .run(
                console.caller(),
                new SearchRequest(
                    String.join(" ", words),
                    k,
                    repo,
                    type,
                    since,
                    until,
                    agent,
                    branch,
                    file,
                    userOnly,
                    explain));
    if (json) {
      console.printJson(result);
    } else {
      console.printAsIs(console.hitText().of(result));
    }
  }

  private void answerEachLine(Console console) {
    if (!words.isEmpty()) {
      throw new UsageException(
          "--batch reads its queries from standard input; give none on the command line");
    }
    // The first request waits for the index, as any search does. The rest should not each look
    // again.
    Caller.Patience patience = Caller.Patience.PERSON;
    try {
      BufferedReader lines = TextFiles.open(console.call.in());
      for (String line; (line = TextFiles.readLine(lines, LONGEST_REQUEST)) != null; ) {
        if (!line.isBlank()) {
          Object reply = answer(console, line, patience);
          patience = reply instanceof Reply ? Caller.Patience.AGENT : patience;
          console.printJson(reply);
          console.flush();
        }
      }
    } catch (IOException e) {
      throw new RecollectException("standard input could not be read: " + e.getMessage(), e);
    }
  }

  private Object answer(Console console, String line, Caller.Patience patience) {
    if (line.length() > LONGEST_REQUEST) {
      return new Refusal("the line is over the limit of 8 million characters");
    }
    long start = System.nanoTime();
    try {
      SearchRequest own =
          Json.MAPPER
              .readerFor(SearchRequest.class)
              .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .readValue(line);
      if (own == null) {
        return new Refusal("expected a JSON object such as {\"query\": \"text\"}");
      }
      SearchRequest request =
          new SearchRequest(
              own.query(),
              either(own.k(), k),
              either(own.repo(), repo),
              either(own.sourceType(), type),
              either(own.since(), since),
              either(own.until(), until),
              either(own.agent(), agent),
              either(own.branch(), branch),
              either(own.file(), file),
              either(own.userOnly(), userOnly),
              either(own.explain(), explain));
      List<Hit> hits = console.services().search.run(console.caller(patience), request).hits();
      return new Reply(hits, Math.round((System.nanoTime() - start) / 1e4) / 100.0);
    } catch (JacksonException e) {
      String field =
          e.getPath().stream()
              .map(JacksonException.Reference::getPropertyName)
              .filter(Objects::nonNull)
              .findFirst()
              .map(name -> "bad field '" + Texts.cut(name, 40) + "': ")
              .orElse("");
      return new Refusal(
          field
              + "expected a JSON object with query, k, repo, source_type, since, until, agent, branch, file, user_only or explain");
    } catch (RecollectException e) {
      return new Refusal(requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  private static <T> @Nullable T either(@Nullable T own, @Nullable T fromOption) {
    return own != null ? own : fromOption;
  }
}
