package dev.recollect.frontend.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import tools.jackson.databind.json.JsonMapper;

/** What the SDK's two server stacks are given alike. */
final class Sdk {
  static final String SERVER_NAME = "recollect";

  /** The protocol's own names are camelCase, unlike ours. */
  static final JsonMapper JSON = JsonMapper.builder().build();

  static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(JSON);

  /**
   * {@link JsonShape} checks arguments, more forgivingly and with messages that an agent can act
   * on.
   */
  static final JsonSchemaValidator NO_VALIDATION =
      (_, _) -> JsonSchemaValidator.ValidationResponse.asValid("{}");

  private static final String CALL = "call";

  /** Held because loggers are weakly referenced. The SDK's messages quote what clients sent. */
  private static final Logger SDK_LOG = Logger.getLogger("io.modelcontextprotocol");

  static {
    SDK_LOG.setLevel(Level.OFF);
  }

  private Sdk() {}

  static McpTransportContext context(ToolInvocation call) {
    return McpTransportContext.create(Map.of(CALL, call));
  }

  static ToolInvocation call(McpTransportContext context) {
    return (ToolInvocation) context.get(CALL);
  }
}
