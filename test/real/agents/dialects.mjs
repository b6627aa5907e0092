// One streamed reply in each vendor's API. `end` may give a last piece of the body.
import { randomUUID } from "node:crypto";

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

function anthropic(send) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  send({
    type: "message_start",
    message: { id: newId("msg"), type: "message", role: "assistant", model: "scripted", content: [], usage },
  });
  let [index, kind] = [-1, undefined];
  function block(content_block) {
    if (kind) send({ type: "content_block_stop", index });
    kind = content_block?.type;
    if (kind) send({ type: "content_block_start", index: ++index, content_block });
  }
  const delta = (delta) => send({ type: "content_block_delta", index, delta });
  return {
    say(text) {
      if (kind !== "text") block({ type: "text", text: "" });
      delta({ type: "text_delta", text });
    },
    run(command) {
      block({ type: "tool_use", id: newId("toolu"), name: "Bash", input: {} });
      delta({ type: "input_json_delta", partial_json: JSON.stringify({ command }) });
    },
    end() {
      const stop_reason = kind === "tool_use" ? "tool_use" : "end_turn";
      block(undefined);
      send({ type: "message_delta", delta: { stop_reason }, usage });
      send({ type: "message_stop" });
    },
  };
}

function responses(send, request) {
  const id = newId("resp");
  send({ type: "response.created", response: { id } });
  const message = { type: "message", role: "assistant", id: newId("msg"), content: [] };
  const calls = [];
  let said;
  return {
    say(delta) {
      if (said === undefined) send({ type: "response.output_item.added", item: message });
      said = (said ?? "") + delta;
      send({ type: "response.output_text.delta", item_id: message.id, delta });
    },
    run(cmd) {
      // Codex refuses a request to leave its sandbox when it has been told never to ask.
      const asked = /policy is currently never/.test(request)
        ? { cmd }
        : { cmd, sandbox_permissions: "require_escalated", justification: "May I?" };
      calls.push({
        type: "function_call",
        call_id: newId("call"),
        name: "exec_command",
        arguments: JSON.stringify(asked),
      });
    },
    end() {
      const items =
        said === undefined ? calls : [{ ...message, content: [{ type: "output_text", text: said }] }, ...calls];
      for (const item of items) send({ type: "response.output_item.done", item });
      send({
        type: "response.completed",
        response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
      });
    },
  };
}

function gemini(send) {
  const part = (part, more) => send({ candidates: [{ content: { role: "model", parts: [part] }, ...more }] });
  return {
    say: (text) => part({ text }),
    run: (command) => part({ functionCall: { name: "run_shell_command", args: { command } } }),
    end: () => void part({ text: "" }, { finishReason: "STOP" }),
  };
}

function chatCompletions(send) {
  const id = newId("chat");
  let reason = "stop";
  const chunk = (delta, finish_reason = null) =>
    send({
      id,
      object: "chat.completion.chunk",
      created: 1,
      model: "scripted",
      choices: [{ index: 0, delta, finish_reason }],
    });
  return {
    say: (content) => chunk({ role: "assistant", content }),
    run(command) {
      reason = "tool_calls";
      const call = { name: "bash", arguments: JSON.stringify({ command, description: "An errand" }) };
      chunk({ tool_calls: [{ index: 0, id: newId("call"), type: "function", function: call }] });
    },
    end() {
      chunk({}, reason);
      return "data: [DONE]\n\n";
    },
  };
}

const BY_PATH = {
  "/v1/messages": anthropic,
  "/v1/responses": responses,
  ":streamGenerateContent": gemini,
  "/v1/chat/completions": chatCompletions,
};

export const dialectOf = (url) => Object.entries(BY_PATH).find(([end]) => url.split("?")[0].endsWith(end))?.[1];
