package dev.recollect.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** One group of a labelled set, as the files that a user would have, and how to judge an answer. */
sealed interface Trial {
  /** Named scores from 0 to 1, for one query. */
  Map<String, Double> judge(LabelledSet.Row query, List<JsonNode> hits);

  List<LabelledSet.Row> queries();

  /** Puts the files in place, and has them indexed. */
  void load(Product user, Path project) throws IOException;

  /** How many hits are asked for. */
  default int depth() {
    return 10;
  }

  /**
   * Messages become Claude Code logs; whoever opens a conversation is its user. The right
   * conversation counts, whichever turn.
   */
  record Conversations(
      List<LabelledSet.Row> messages,
      List<LabelledSet.Row> queries,
      Map<String, Set<String>> answers)
      implements Trial {
    void writeLogs(Path home, Path project) {
      LabelledSet.by("session", messages)
          .forEach(
              (name, said) -> {
                TestConversation talk =
                    new TestConversation(home, sessionOf(name), project)
                        .at(
                            LocalDateTime.parse(said.getFirst().field("time"))
                                .toInstant(ZoneOffset.UTC));
                for (LabelledSet.Row message : said) {
                  String text = message.field("speaker") + ": " + message.text();
                  if (message.field("speaker").equals(said.getFirst().field("speaker"))) {
                    talk.asks(text);
                  } else {
                    talk.answers(text);
                  }
                }
                talk.save();
              });
    }

    @Override
    public void load(Product user, Path project) {
      writeLogs(user.home(), project);
    }

    @Override
    public int depth() {
      return 20;
    }

    @Override
    public Map<String, Double> judge(LabelledSet.Row query, List<JsonNode> hits) {
      List<String> sessions =
          hits.stream()
              .map(hit -> hit.path("session").asString(hit.path("id").asString("")))
              .distinct()
              .toList();
      int place =
          LabelledSet.placeOf(
              sessions,
              answers.get(query.id()).stream().map(Conversations::sessionOf).toList()::contains);
      return Map.of(
          "conversations hit@1",
          place == 0 ? 1.0 : 0,
          "conversations hit@5",
          place >= 0 && place < 5 ? 1.0 : 0);
    }

    private static String sessionOf(String name) {
      return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
    }
  }

  /** A folder of a repository at one revision becomes a repository of its own. */
  record Code(Path gitDirectory, String revision, String folder, List<LabelledSet.Row> queries)
      implements Trial {
    void unpack(Product user, Path project) throws IOException {
      assertThat(
              user.execute(
                      Files.createDirectories(project),
                      "",
                      "sh",
                      "-c",
                      "git -C \"$0\" archive \"$1\" \"$2\" | tar -x",
                      gitDirectory.toString(),
                      revision,
                      folder)
                  .code())
          .isZero();
      TestRepo repo = TestRepo.empty(project);
      repo.git("add", "-A", "-f");
      repo.commit("Start " + project.getFileName());
    }

    @Override
    public void load(Product user, Path project) throws IOException {
      unpack(user, project);
      user.runIn(project, "index", "--source", "code", "--wait");
    }

    @Override
    public Map<String, Double> judge(LabelledSet.Row query, List<JsonNode> hits) {
      return Map.of(
          "code nDCG@10",
          LabelledSet.ndcg(
              query
                  .metadata()
                  .path("targets")
                  .valueStream()
                  .map(target -> LabelledSet.placeOf(hits, hit -> covers(hit, target)))
                  .toList()));
    }

    private static boolean covers(JsonNode hit, JsonNode target) {
      return hit.path("path").equals(target.path("path"))
          && hit.path("start_line").asInt() <= target.path("end_line").asInt(Integer.MAX_VALUE)
          && target.path("start_line").asInt(0) <= hit.path("end_line").asInt();
    }
  }

  /** Bug reports become a SOLVED-ISSUES.md, and a duplicate should find its original. */
  record Issues(
      List<LabelledSet.Row> reports,
      List<LabelledSet.Row> queries,
      Map<String, Set<String>> answers)
      implements Trial {
    @Override
    public void load(Product user, Path project) throws IOException {
      user.run("import", "solved-issues", writeTo(user.home()).toString());
    }

    Path writeTo(Path folder) throws IOException {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < reports.size(); i++) {
        LabelledSet.Row report = reports.get(i);
        String symptoms =
            report.text().isBlank()
                ? report.title()
                : report.text().replace("**", "").strip().replaceAll("\\s+", " ");
        text.append(
            "## %s: %s\n**Symptoms:** %s\n**Root cause:** not recorded\n**Fix:** not recorded\n\n"
                .formatted(idAt(i), report.title(), symptoms));
      }
      return Files.writeString(folder.resolve("SOLVED-ISSUES.md"), text);
    }

    @Override
    public Map<String, Double> judge(LabelledSet.Row query, List<JsonNode> hits) {
      List<String> found = hits.stream().map(hit -> hit.path("si_id").asString("")).toList();
      return Map.of(
          "solved issues nDCG@10",
          LabelledSet.ndcg(
              answers.get(query.id()).stream()
                  .map(
                      id ->
                          found.indexOf(
                              idAt(LabelledSet.placeOf(reports, report -> report.id().equals(id)))))
                  .toList()));
    }

    private static String idAt(int place) {
      return String.format(Locale.ROOT, "SI-%03d", place + 1);
    }
  }
}
