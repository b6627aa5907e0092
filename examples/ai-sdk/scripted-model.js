import { MockLanguageModelV3 } from "ai/test";

const usage = { inputTokens: { total: 0 }, outputTokens: { total: 0 } };

/** A model that makes each of `calls` in turn, and then repeats the last result that it was given. */
export function scriptedModel(calls) {
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const results = prompt.filter(({ role }) => role === "tool");
      const [toolName, input] = calls[results.length] ?? [];
      const part = toolName
        ? { type: "tool-call", toolCallId: `call-${results.length}`, toolName, input: JSON.stringify(input) }
        : { type: "text", text: results.at(-1).content[0].output.value };
      return { content: [part], finishReason: { unified: toolName ? "tool-calls" : "stop" }, usage, warnings: [] };
    },
  });
}
