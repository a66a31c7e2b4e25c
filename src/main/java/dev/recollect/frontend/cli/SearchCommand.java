package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.SearchRequest;
import dev.recollect.feature.search.SearchResult;
import dev.recollect.feature.search.hit.Hit;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

record SearchCommand(
    SearchRequest request,
    @Help("Read a JSON request from each input line, and print a reply for each") boolean batch) {
  private static final int LONGEST_REQUEST = 8_000_000;

  record Reply(List<Hit> hits, double tookMs) {}

  record Refusal(String error) {}

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Search past conversations, code, commits and notes.\nWith no query, list the newest. The first search indexes first. Put -- before a query that starts with a dash.",
            "\"how did I fix the docker mount\"",
            "--since 24h --branch main")
        .does(SearchCommand.class, SearchCommand::run);
  }

  private void run(Console console) {
    if (batch) {
      answerEachLine(console);
      return;
    }
    SearchResult result = console.run(request);
    if (console.json()) {
      console.printJson(result);
    } else {
      console.printAsIs(console.hitText().of(result));
    }
  }

  private void answerEachLine(Console console) {
    if (request.query() != null) {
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
      SearchRequest merged =
          new SearchRequest(
              own.query(),
              either(own.k(), request.k()),
              either(own.repo(), request.repo()),
              either(own.sourceType(), request.sourceType()),
              either(own.since(), request.since()),
              either(own.until(), request.until()),
              either(own.agent(), request.agent()),
              either(own.branch(), request.branch()),
              either(own.file(), request.file()),
              either(own.userOnly(), request.userOnly()),
              either(own.explain(), request.explain()));
      List<Hit> hits = console.run(merged, patience).hits();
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
