package dev.recollect.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * Someone with a knowledge store of their own, who uses the real commands and the full tool set.
 * Several share one daemon.
 */
public final class Machine implements AutoCloseable {
  private final Product product;
  private final Path store;
  private final Map<String, String> variables = new HashMap<>();
  private McpSession session;

  public Machine(Product product, Path store) {
    this.product = product;
    this.store = store;
    variables.put("PHREN_PATH", store.toString());
    variables.put("PHREN_ACTOR", "ana");
  }

  public Path store() {
    return store;
  }

  public TestRepo repo() {
    return new TestRepo(store);
  }

  public Machine set(String variable, String value) {
    close();
    variables.put(variable, value);
    return this;
  }

  public Machine write(String path, String text) {
    repo().write(path, text);
    return this;
  }

  public Machine replace(String path, String old, String next) {
    assertThat(read(path)).contains(old);
    return write(path, read(path).replace(old, next));
  }

  public String read(String path) {
    return Product.unchecked(() -> Files.readString(store.resolve(path)));
  }

  public McpSession mcp() {
    if (session == null) {
      session = as(() -> product.mcp(product.home(), "--tools", "full"));
    }
    return session;
  }

  /** The envelope of a call that must succeed. Names and values alternate. */
  public JsonNode reply(String tool, Object... arguments) {
    return Json.MAPPER.readTree(mcp().text(tool, pairs(arguments)));
  }

  public JsonNode data(String tool, Object... arguments) {
    return reply(tool, arguments).path("data");
  }

  /** The code and message of a call that must fail. */
  public String refusal(String tool, Object... arguments) {
    JsonNode result = mcp().call(tool, pairs(arguments));
    assertThat(result.path("isError").asBoolean(false)).as(result.toString()).isTrue();
    return result.at("/content/0/text").asString();
  }

  public String run(String... args) {
    return as(() -> product.run(args));
  }

  public JsonNode json(String... args) {
    return as(() -> product.json(args));
  }

  public Product.Outcome call(String... args) {
    return as(() -> product.call(args));
  }

  /** One field of each row. */
  public static List<String> column(JsonNode rows, String field) {
    return rows.valueStream().map(row -> row.path(field).asString("")).toList();
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  private <T> T as(Supplier<T> work) {
    variables.forEach(product::set);
    try {
      return work.get();
    } finally {
      variables.keySet().forEach(product::unset);
    }
  }

  private static Map<String, Object> pairs(Object... arguments) {
    Map<String, Object> map = new HashMap<>();
    for (int at = 0; at < arguments.length; at += 2) {
      map.put((String) arguments[at], arguments[at + 1]);
    }
    return map;
  }
}
