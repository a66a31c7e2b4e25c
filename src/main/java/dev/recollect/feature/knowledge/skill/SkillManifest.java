package dev.recollect.feature.knowledge.skill;

import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The skills in force for one scope and the commands that they get, in the shape of {@code
 * skill-manifest.json}.
 */
public record SkillManifest(
    String scope,
    @Nullable String project,
    Instant generatedAt,
    List<Listed> skills,
    List<Command> commands,
    List<Problem> problems) {
  public static final String FILE = "skill-manifest.json";

  /**
   * @param source the project that owns it, or {@code global}
   * @param path its Markdown file
   * @param root that file, or its folder
   * @param visibleToAgents enabled, and approved on this machine
   * @param mirrorTargets where a copy belongs, from an agent's own folder
   */
  public record Listed(
      String name,
      String source,
      String scopeType,
      String sourceKind,
      String format,
      String path,
      String root,
      @Nullable String description,
      boolean enabled,
      boolean approved,
      String command,
      List<String> aliases,
      boolean visibleToAgents,
      boolean commandRegistered,
      List<Hidden> overrides,
      List<String> mirrorTargets) {}

  public record Hidden(String source, String path, String sourceKind) {}

  public record Command(
      String command,
      String type,
      String skillId,
      String source,
      String path,
      String kind,
      boolean registered) {}

  public record Problem(String code, String command, List<String> skillIds, String message) {}

  /** A skill that won its name, before commands are handed out. */
  record Winner(
      Skill skill, List<Skill> hidden, boolean enabled, boolean approved, JsonNode front) {
    boolean isVisible() {
      return enabled && approved;
    }

    /** The primary one first. */
    List<String> commands() {
      Set<String> seen = new HashSet<>();
      return Stream.concat(
              Stream.of(JsonAndYaml.text(front.path("command")).orElse(skill.name())),
              JsonAndYaml.strings(front.path("aliases")).stream())
          .map(String::strip)
          .filter(word -> !word.isEmpty())
          .map(word -> word.startsWith("/") ? word : "/" + word)
          .filter(word -> seen.add(fold(word)))
          .toList();
    }
  }

  private static final String CANONICAL = "canonical";

  /** The skills that agents may be given. */
  public List<Listed> visible() {
    return skills.stream().filter(Listed::visibleToAgents).toList();
  }

  public String json() {
    return JsonAndYaml.indented(this) + "\n";
  }

  /** A command that two visible skills claim goes to neither. */
  static SkillManifest of(ProjectFolder scope, List<Winner> winners, Instant now) {
    Map<String, List<String>> claims = new TreeMap<>();
    winners.stream()
        .filter(Winner::isVisible)
        .forEach(
            winner ->
                winner
                    .commands()
                    .forEach(
                        command ->
                            claims
                                .computeIfAbsent(fold(command), _ -> new ArrayList<>())
                                .add(winner.skill().name())));
    claims.values().removeIf(claimants -> claimants.size() == 1);
    List<Listed> skills = new ArrayList<>();
    List<Command> commands = new ArrayList<>();
    for (Winner winner : winners) {
      Skill skill = winner.skill();
      List<String> words = winner.commands();
      Predicate<String> registered = word -> winner.isVisible() && !claims.containsKey(fold(word));
      words.forEach(
          word ->
              commands.add(
                  new Command(
                      word,
                      "skill",
                      skill.name(),
                      skill.projectFolder().name(),
                      pathOf(skill),
                      word.equals(words.getFirst()) ? "primary" : "alias",
                      registered.test(word))));
      skills.add(
          new Listed(
              skill.name(),
              skill.projectFolder().name(),
              skill.projectFolder().isGlobal() ? "global" : "project",
              CANONICAL,
              skill.isFolder() ? "folder" : "flat",
              pathOf(skill),
              skill.projectFolder().store().resolve(skill.root()).toString(),
              JsonAndYaml.text(winner.front().path("description")).orElse(null),
              winner.enabled(),
              winner.approved(),
              words.getFirst(),
              words.subList(1, words.size()),
              winner.isVisible(),
              registered.test(words.getFirst()),
              winner.hidden().stream()
                  .map(
                      hidden ->
                          new Hidden(hidden.projectFolder().name(), pathOf(hidden), CANONICAL))
                  .toList(),
              winner.isVisible() ? List.of("skills/" + skill.name()) : List.of()));
    }
    List<Problem> problems =
        claims.entrySet().stream()
            .map(
                claim ->
                    new Problem(
                        "command-collision",
                        claim.getKey(),
                        claim.getValue(),
                        "In %s, %s claim %s, so none gets it; change the command or aliases of one"
                            .formatted(
                                scope.name(),
                                String.join(" and ", claim.getValue()),
                                claim.getKey())))
            .toList();
    return new SkillManifest(
        scope.name(), scope.isGlobal() ? null : scope.name(), now, skills, commands, problems);
  }

  private static String pathOf(Skill skill) {
    return skill.projectFolder().store().resolve(skill.main()).toString();
  }

  private static String fold(String command) {
    return command.toLowerCase(Locale.ROOT);
  }
}
