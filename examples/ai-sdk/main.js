import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runAgent } from "./agent.js";
import { scriptedModel } from "./scripted-model.js";

const model = scriptedModel([
  ["spawn", { program: "bash", name: "shell" }],
  ["run", { id: "shell", command: 'read -p "Name? " name && echo "Hello, $name" > greeting.txt' }],
  ["submit", { id: "shell", text: "world" }],
  ["exec", { command: "cat greeting.txt" }],
]);

const root = mkdtempSync(join(tmpdir(), "pstdio-ai-sdk-"));
try {
  const { steps } = await runAgent({ model, prompt: "Write a greeting to greeting.txt.", root });
  for (const { type, toolName, input, output, error } of steps.flatMap((step) => step.content)) {
    if (type === "tool-call") console.log(`> ${toolName} ${JSON.stringify(input)}`);
    if (type === "tool-result") console.log(`${output}\n`);
    if (type === "tool-error") console.log(`Failed: ${error.message}\n`);
  }
} finally {
  rmSync(root, { recursive: true });
}
