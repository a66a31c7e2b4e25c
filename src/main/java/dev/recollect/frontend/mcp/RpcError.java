package dev.recollect.frontend.mcp;

import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import org.jspecify.annotations.Nullable;

/** Errors about the message itself. The SDK's types cannot hold the null id that some need. */
enum RpcError {
  PARSE(ErrorCodes.PARSE_ERROR),
  INVALID_REQUEST(ErrorCodes.INVALID_REQUEST),
  INVALID_PARAMS(ErrorCodes.INVALID_PARAMS),
  HEADER_MISMATCH(ErrorCodes.HEADER_MISMATCH),
  INTERNAL(ErrorCodes.INTERNAL_ERROR);

  private final int code;

  RpcError(int code) {
    this.code = code;
  }

  String reply(@Nullable Object id, String message) {
    var reply = Sdk.JSON.createObjectNode().put("jsonrpc", "2.0").putPOJO("id", id);
    reply.putObject("error").put("code", code).put("message", message);
    return Sdk.JSON.writeValueAsString(reply);
  }
}
