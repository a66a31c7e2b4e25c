// Usage: node scripted-model.mjs PORT REQUESTS_FILE COMMAND...
// Runs an agent against a model that follows a script, and writes each request to the file. It
// speaks the APIs of Anthropic and Gemini, and OpenAI's Responses and Chat Completions.
//
// The variable SCRIPT holds the steps as JSON: {"main": [...], "subagent": [...]}. A step is
// {"tool": END_OF_ITS_NAME, "input": {...}} or {"say": TEXT}; after the last, the model answers.
// A conversation whose first message holds "SUBTASK" is a subagent's. Without the variable, the
// model calls `recall` and runs a command that fails.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";

const [port, requestsFile, command, ...args] = process.argv.slice(2);
const ANSWER = { say: "The scripted answer." };
const SHELL = "sh build.sh";
const SHELL_INPUTS = {
  exec_command: { cmd: SHELL },
  run_shell_command: { command: SHELL },
  Bash: { command: SHELL },
  bash: { command: SHELL, description: "Build" },
};

if (Object.values(networkInterfaces()).flat().some((address) => !address.internal)) {
  throw new Error("an agent may only run in a network namespace that has nothing but loopback");
}

let calls = 0;
let mainSteps = 0;

/** The next step, with the full name of its tool. */
function next(tools, messages) {
  const shell = tools.find((tool) => tool.name in SHELL_INPUTS)?.name;
  const script = process.env.SCRIPT ? JSON.parse(process.env.SCRIPT) : {
    main: [{ tool: "recall", input: { query: "quokka" } }, { tool: shell, input: SHELL_INPUTS[shell] }],
  };
  const first = messages.find((message) => message.role === "user");
  const step = JSON.stringify(first ?? "").includes("SUBTASK")
    ? script.subagent[messages.filter((message) => message.role === "assistant").length]
    : script.main[mainSteps++];
  const tool = step?.tool && (tools.find((one) => one.name === step.tool) ??
    tools.find((one) => one.name.endsWith(step.tool)) ?? { name: "missing" });
  return tool ? { name: tool.name, namespace: tool.namespace, input: step.input } : step ?? ANSWER;
}

const responses = {
  tools: (request) => (request.tools ?? []).flatMap((tool) =>
    tool.tools ? tool.tools.map((inner) => ({ ...inner, namespace: tool.name })) : [tool]),
  events: (step, id) => [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: step.say
      ? { type: "message", role: "assistant", id, content: [{ type: "output_text", text: step.say }] }
      : { type: "function_call", call_id: id, name: step.name, namespace: step.namespace,
          arguments: JSON.stringify(step.input) } },
    { type: "response.completed", response: { id } },
  ],
};

const chat = {
  tools: (request) => (request.tools ?? []).map((tool) => tool.function ?? tool),
  events: (step, id) => [
    { delta: step.say ? { role: "assistant", content: step.say } : { role: "assistant", tool_calls: [
      { index: 0, id, type: "function", function: { name: step.name, arguments: JSON.stringify(step.input) } }] } },
    { delta: {}, finish_reason: step.say ? "stop" : "tool_calls" },
  ].map((choice) => ({
    id, object: "chat.completion.chunk", created: 1, model: "scripted", choices: [{ index: 0, ...choice }],
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  })),
};

const gemini = {
  tools: (request) => (request.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
  events: (step) => [{ candidates: [{ finishReason: "STOP", content: { role: "model", parts: [
    step.say ? { text: step.say } : { functionCall: { name: step.name, args: step.input } }] } }] }],
};

const anthropic = {
  tools: (request) => request.tools ?? [],
  events: (step, id, request) => [
    { type: "message_start", message: { id: `msg_${id}`, type: "message", role: "assistant",
      model: request.model, content: [], usage: { input_tokens: 1, output_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block: step.say
      ? { type: "text", text: "" } : { type: "tool_use", id: `toolu_${id}`, name: step.name, input: {} } },
    { type: "content_block_delta", index: 0, delta: step.say
      ? { type: "text_delta", text: step.say } : { type: "input_json_delta", partial_json: JSON.stringify(step.input) } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: step.say ? "end_turn" : "tool_use" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ],
};

const APIS = [
  [/\/responses$/, responses], [/\/chat\/completions$/, chat],
  [/:streamGenerateContent/, gemini], [/\/messages(\?|$)/, anthropic],
];

const server = createServer(async (incoming, response) => {
  const body = Buffer.concat(await incoming.toArray()).toString();
  const api = APIS.find(([path]) => path.test(incoming.url))?.[1];
  if (!api) return response.writeHead(404).end();
  const request = JSON.parse(body);
  const tools = api.tools(request).filter((tool) => tool.name);
  // A request without tools is for a title or the like.
  const step = tools.length ? next(tools, request.messages ?? []) : { say: "A title" };
  if (tools.length) appendFileSync(requestsFile, JSON.stringify(request) + "\n");
  if (step.status) return response.writeHead(step.status, { "content-type": "application/json" }).end("{}");
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of api.events(step, `call_${process.pid}_${++calls}`, request)) {
    response.write(`${api === anthropic ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end(api === chat ? "data: [DONE]\n\n" : "");
});

server.listen(Number(port), "127.0.0.1", () =>
  spawn(command, args, { stdio: ["ignore", "inherit", "inherit"] })
    .on("exit", (code) => process.exit(code ?? 1)));
