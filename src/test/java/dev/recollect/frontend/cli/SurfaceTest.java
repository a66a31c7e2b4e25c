package dev.recollect.frontend.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.util.Json;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/**
 * What scripts and agents may rely on, as one promise a line. The product may make more promises
 * than the snapshot, never fewer; rewriting only adds, so a removal takes an edit by hand.
 */
final class SurfaceTest {
  private static final Path SNAPSHOT = Path.of("src/test/resources/surface.txt");
  private static final String ANY = " any value";

  @Test
  void nothingIsRemovedOrNarrowed() throws IOException {
    Set<String> now = new TreeSet<>();
    Generated.commands()
        .forEach(
            command ->
                spellingsOf(command.getCommandSpec())
                    .forEach(name -> promisesOf(command.getCommandSpec(), name, now)));
    Generated.toolSets()
        .forEach(
            (set, tools) ->
                tools.forEach(
                    tool ->
                        promisesOf(
                            "tool " + set + " " + tool.name(), Generated.schemaOf(tool), now)));
    for (Setting<?> setting : Options.ALL) {
      now.add("setting " + setting.key());
      setting
          .inherited()
          .forEach(old -> now.add("setting " + setting.key() + " from " + old.variable()));
    }
    Set<String> promised = new TreeSet<>(Files.readAllLines(SNAPSHOT));
    assertThat(broken(promised, now)).as("promises that no longer hold").isEmpty();
    if (Generated.REWRITE) {
      promised.addAll(now);
      Files.write(SNAPSHOT, promised);
    }
    assertThat(promised).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"properties":{"a":{"type":"string","enum":["x","y"]},"b":{"type":"integer"},"c":{"type":"string"}}}            | true
      {"properties":{"a":{"type":"string"},"b":{"type":["integer","string"]}},"required":[]}                          | true
      {"properties":{"a":{"type":"string","enum":["x"]},"b":{"type":"integer"}}}                                      | false
      {"properties":{"a":{"type":"string"}}}                                                                          | false
      {"properties":{"a":{"type":"string"},"b":{"type":"string"}}}                                                    | false
      {"properties":{"a":{"type":"string"},"b":{"type":"integer","enum":[1]}}}                                        | false
      {"properties":{"a":{"type":"string"},"b":{"type":"integer"},"c":{"type":"string"}},"required":["c"]}            | false
      """)
  void wideningPassesAndNarrowingDoesNot(String later, boolean passes) {
    Set<String> before = new TreeSet<>();
    Set<String> after = new TreeSet<>();
    promisesOf(
        "t",
        Json.MAPPER.readTree(
            "{\"properties\":{\"a\":{\"type\":\"string\",\"enum\":[\"x\",\"y\"]},\"b\":{\"type\":\"integer\"}},\"required\":[\"a\"]}"),
        before);
    promisesOf("t", Json.MAPPER.readTree(later), after);
    assertThat(broken(before, after).isEmpty()).isEqualTo(passes);
  }

  private static List<String> broken(Set<String> promised, Set<String> now) {
    return promised.stream().filter(promise -> !holds(promise, now)).toList();
  }

  private static boolean holds(String promise, Set<String> now) {
    int needs = promise.indexOf(" needs:");
    if (needs >= 0) {
      String subject = promise.substring(0, needs) + " needs:";
      return now.stream()
          .anyMatch(
              line ->
                  line.startsWith(subject)
                      && wordsOf(promise.substring(needs))
                          .containsAll(wordsOf(line.substring(needs))));
    }
    return now.contains(promise) || now.contains(promise.replaceFirst(" = .*", ANY));
  }

  private static Set<String> wordsOf(String text) {
    return new HashSet<>(List.of(text.split(" ", -1)));
  }

  private static String needs(String subject, Stream<String> names) {
    return subject
        + " needs:"
        + names.sorted().map(name -> " " + name).collect(Collectors.joining());
  }

  private static void promisesOf(
      CommandLine.Model.CommandSpec command, String subject, Set<String> into) {

    Stream.of(command.aliases())
        .filter(_ -> subject.equals(command.qualifiedName()))
        .forEach(alias -> into.add(subject + " alias " + alias));
    into.add(
        needs(
            subject,
            command.args().stream()
                .filter(arg -> arg.required())
                .map(
                    arg ->
                        arg instanceof CommandLine.Model.OptionSpec option
                            ? option.longestName()
                            : "#" + ((CommandLine.Model.PositionalParamSpec) arg).index().min())));
    command
        .positionalParameters()
        .forEach(
            parameter -> {
              into.add(subject + " #" + parameter.index().min());
              if (parameter.isMultiValue()) {
                into.add(subject + " #" + parameter.index().min() + " repeats");
              }
            });
    command.options().stream()
        .filter(option -> !option.usageHelp())
        .forEach(
            option ->
                Stream.of(option.names())
                    .forEach(
                        name -> {
                          if (option.arity().min() == 0) {
                            into.add(subject + " " + name);
                          }
                          if (option.arity().max() > 0) {
                            into.add(subject + " " + name + " VALUE");
                          }
                        }));
  }

  /** A renamed command keeps its promises under its old name. */
  private static Stream<String> spellingsOf(CommandLine.Model.CommandSpec command) {
    return command.parent() == null
        ? Stream.of(command.name())
        : spellingsOf(command.parent())
            .flatMap(parent -> command.names().stream().map(name -> parent + " " + name));
  }

  private static void promisesOf(String subject, JsonNode schema, Set<String> into) {
    schema.path("anyOf").forEach(choice -> promisesOf(subject, choice, into));
    if (schema.has("properties")) {
      into.add(needs(subject, schema.path("required").valueStream().map(JsonNode::asString)));
      schema
          .path("properties")
          .forEachEntry((name, value) -> promisesOf(subject + "." + name, value, into));
    } else if (schema.has("items")) {
      promisesOf(subject + "[]", schema.path("items"), into);
    } else if (!schema.has("anyOf")) {
      for (String type :
          schema.has("type") ? JsonAndYaml.strings(schema.path("type")) : List.of("json")) {
        if (!schema.has("enum")) {
          into.add(subject + " " + type + ANY);
        }
        schema
            .path("enum")
            .forEach(value -> into.add(subject + " " + type + " = " + value.asString()));
      }
    }
  }
}
