// @MARK@
// Hands OpenCode's events to `recollect hook`, and its replies to the model.
import { execFile } from "node:child_process";

const [PROGRAM, ...ARGUMENTS] = @PROGRAM@;
const VARIABLES = @VARIABLES@;

export const Recollect = async ({ directory }) => {
  const parents = new Map();
  const created = new Set();
  const begun = new Set();
  const compacted = new Set();

  // Resolves to the context for the model. Whatever goes wrong, that is just empty.
  const hook = (event, session, fields) => new Promise((resolve) => {
    const child = execFile(PROGRAM, [...ARGUMENTS, "hook", event, "--agent", "opencode"],
      { env: { ...process.env, ...VARIABLES }, timeout: 10_000, windowsHide: true },
      (_, reply) => {
        try {
          resolve(JSON.parse(reply).hookSpecificOutput.additionalContext);
        } catch {
          resolve("");
        }
      });
    const parent = parents.get(session);
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({
      session_id: parent ?? session, agent_id: parent && session, cwd: directory, ...fields,
    }));
  }).catch(() => "");

  // OpenCode has no event at which a start can add context, so it goes with the next message.
  const briefing = (session) => {
    const source = compacted.delete(session) ? "compact"
      : begun.has(session) ? "" : created.has(session) ? "startup" : "resume";
    begun.add(session);
    return source && !parents.has(session) ? hook("session-start", session, { source }) : "";
  };

  const joined = (...texts) => texts.filter(Boolean).join("\n\n");

  return {
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created") {
        created.add(properties.info.id);
        if (properties.info.parentID) parents.set(properties.info.id, properties.info.parentID);
      } else if (type === "session.compacted") {
        compacted.add(properties.sessionID);
      } else if (type === "session.idle") {
        await hook("stop", properties.sessionID);
      }
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const prompt = joined(...parts.map((part) => part.type === "text" && !part.synthetic && part.text));
      const text = joined(await briefing(sessionID), await hook("prompt", sessionID, { prompt }));
      if (text && parts.length) {
        // Parts are ordered by id.
        const id = parts.at(-1).id + "r";
        parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
      }
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (!/^(bash|edit|write|multiedit|apply_patch)$/.test(tool) || !result) return;
      const context = joined(await briefing(sessionID), await hook("tool", sessionID, {
        tool_name: tool,
        tool_input: args,
        tool_response: { output: result.output, exit_code: result.metadata?.exit },
      }));
      if (context) result.output = joined(result.output, context);
    },
  };
};
