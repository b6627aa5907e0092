import { fileURLToPath } from "node:url";
import { localTerminal } from "@pstdio/host-node";

const terminal = localTerminal();
try {
  const agent = await terminal.spawn(process.execPath, { args: [fileURLToPath(new URL("agent.js", import.meta.url))] });

  await agent.waitFor({ prompt: true });
  const { question, options } = await agent.getPrompt();
  console.log(`It asks: ${question} (${options.join(", ")})`);
  console.log(`Chose: ${await agent.answerPrompt(options.indexOf("Shout"))}`);

  const turn = await agent.submit("Hello there");
  console.log(`It answers: ${turn.text}`);
} finally {
  await terminal.dispose();
}
