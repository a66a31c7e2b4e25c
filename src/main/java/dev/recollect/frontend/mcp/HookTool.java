package dev.recollect.frontend.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Json;
import dev.recollect.component.wiring.ConfigFragment;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.frontend.hook.HookHandler;
import java.io.ByteArrayInputStream;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Answers a hook that Claude Code sends as a tool call, which spares it a process. The tool is in
 * no list, so it costs no model any context. Its arguments are the hook's input and {@code event}.
 */
final class HookTool {
  private HookTool() {}

  static boolean isCalledBy(RpcRequest request) {
    return request.method().equals("tools/call")
        && ConfigFragment.HOOK_TOOL.equals(request.params().get("name"));
  }

  static String answer(RpcRequest request, Environment environment, OperationRunner runner) {
    JsonNode input = Json.MAPPER.valueToTree(request.params().get("arguments"));
    String reply =
        HookHandler.answer(
            List.of(input.path("event").asString("")),
            new ByteArrayInputStream(input.toString().getBytes(UTF_8)),
            environment,
            new Notices(),
            runner);
    ObjectNode response =
        Json.MAPPER.createObjectNode().put("jsonrpc", "2.0").putPOJO("id", request.id());
    ObjectNode result = response.putObject("result");
    if (StatelessProtocol.speaks(request)) {
      result.put("resultType", "complete");
    }
    result.putArray("content").addObject().put("type", "text").put("text", reply);
    return response.toString();
  }
}
