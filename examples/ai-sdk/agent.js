import { localTerminal } from "@pstdio/host-node";
import { sandboxProvider } from "@pstdio/host-node/sandbox";
import { terminalTools } from "@pstdio/host-node/tools";
import { generateText, jsonSchema, stepCountIs, tool } from "ai";

/** Lets `model` work on `prompt`, with terminals that can write only to the folder `root` and have no network. */
export async function runAgent({ model, prompt, root }) {
  const provider = sandboxProvider({ root });
  const terminal = localTerminal({ provider });
  const note = `Programs run in a sandbox that has no network, and can write only to ${root}.`;
  const tools = terminalTools(terminal, { note }).map(({ name, description, inputSchema, execute }) => [
    name,
    tool({
      description,
      inputSchema: jsonSchema(inputSchema),
      // If this rejects, the AI SDK gives the model the error's message, and the loop goes on.
      execute: (input, { abortSignal }) => execute(input, { signal: abortSignal }),
    }),
  ]);
  try {
    return await generateText({ model, prompt, tools: Object.fromEntries(tools), stopWhen: stepCountIs(20) });
  } finally {
    await terminal.dispose();
    await provider.dispose();
  }
}
