package dev.recollect.component.wiring;

import dev.recollect.base.error.RecollectException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Codex's {@code config.toml}, whose MCP servers are added and cut out as whole tables of text. */
public final class TomlText {
  private static final String SERVERS = "mcp_servers";
  private static final Pattern HEADER =
      Pattern.compile("(?m)^[ \\t]*\\[\\[?([^\\[\\]\\n,]+)]]?[ \\t]*(?:#.*)?$");
  private static final Pattern TRAILING_REMARKS =
      Pattern.compile("(?m)(?:^[ \\t]*(?:#.*)?\\R)++\\z");

  /** The text without a server, and the tables that defined it. */
  public record Cut(String rest, String tables) {}

  private TomlText() {}

  public static Optional<TomlTable> server(String text, String name) {
    return parse(text).get(List.of(SERVERS, name)) instanceof TomlTable table
        ? Optional.of(table)
        : Optional.empty();
  }

  public static String append(String text, String tables) {
    parse(text);
    String newline = text.contains("\r\n") ? "\r\n" : "\n";
    String gap = text.isEmpty() ? "" : text.endsWith("\n") ? newline : newline + newline;
    String longer = text + gap + tables.lines().collect(Collectors.joining(newline, "", newline));
    if (Pattern.compile("(?m)^\\s*" + SERVERS + "\\s*=").matcher(text).find()
        || Toml.parse(longer).hasErrors()) {
      throw new RecollectException(
          "it defines its " + SERVERS + " inline, where none can be added");
    }
    return longer;
  }

  /** Comments that stand before the next table stay with it. */
  public static Cut cut(String text, String name) {
    if (server(text, name).isEmpty()) {
      return new Cut(text, "");
    }
    String wanted = SERVERS + "." + name + ".";
    StringBuilder rest = new StringBuilder(text);
    StringBuilder tables = new StringBuilder();
    int end = text.length();
    for (MatchResult header : HEADER.matcher(text).results().toList().reversed()) {
      if ((header.group(1).replaceAll("[\\s\"']", "") + ".").startsWith(wanted)) {
        String table =
            TRAILING_REMARKS.matcher(text.substring(header.start(), end)).replaceFirst("");
        String before = text.substring(0, header.start());
        int blankLine = before.endsWith("\n\r\n") ? 2 : before.endsWith("\n\n") ? 1 : 0;
        rest.delete(header.start() - blankLine, header.start() + table.length());
        tables.insert(0, table);
      }
      end = header.start();
    }
    if (Toml.parse(rest.toString()).hasErrors() || server(rest.toString(), name).isPresent()) {
      throw new RecollectException("its server '%s' is not a table of its own".formatted(name));
    }
    return new Cut(rest.toString(), tables.toString());
  }

  private static TomlParseResult parse(String text) {
    TomlParseResult parsed = Toml.parse(text);
    if (parsed.hasErrors()) {
      throw new RecollectException(
          "it is not valid TOML (line %d)".formatted(parsed.errors().getFirst().position().line()));
    }
    return parsed;
  }
}
