package dev.recollect.feature.knowledge.store;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A store's {@code .env}, of which only phren's variables and the model keys are read. */
final class DotEnv {
  private static final Pattern LINE =
      Pattern.compile(
          "\\s*(?:export +)?(PHREN_\\w+|OPENAI_API_KEY|ANTHROPIC_API_KEY)\\s*=\\s*([\"']?)(.*?)\\2\\s*");

  private DotEnv() {}

  /** What the caller has set outranks the file. */
  static Settings beneath(Settings settings, MarkdownLines file) {
    if (file.size() == 0) {
      return settings;
    }
    Map<String, String> variables = new HashMap<>(settings.environment().variables());
    file.lines(0, file.size()).stream()
        .map(LINE::matcher)
        .filter(Matcher::matches)
        .forEach(line -> variables.putIfAbsent(line.group(1), line.group(3)));
    return new Settings(
        new Environment(variables, settings.environment().directory()), settings.file());
  }
}
