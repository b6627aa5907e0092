import { parseArgs } from "node:util";
import { localTerminal } from "@pstdio/host-node";
import { allowOnly } from "./policy.js";
import { supervise } from "./supervise.js";

const options = { allow: { type: "string", multiple: true, default: [] }, cwd: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (positionals.length === 0) {
  console.error('Usage: npm start -- [--cwd <folder>] [--allow <command>]... "<agent>: <task>"...');
  process.exit(2);
}

// By default Codex never asks, and relies on its sandbox instead.
const ASKING = { codex: ["--ask-for-approval", "on-request"] };
// A program inherits few variables. Give each agent those that reach its own model, and no other vendor's.
const OWN_VARIABLES = {
  claude: /^(?:ANTHROPIC|CLAUDE)_/,
  codex: /^(?:OPENAI|CODEX)_/,
  gemini: /^(?:GEMINI|GOOGLE)_/,
  opencode: /^OPENCODE_/,
};
const keysOf = (agent) =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => OWN_VARIABLES[agent]?.test(name)));
const terminal = localTerminal();

async function work(job) {
  const [, name = job, task] = /^(\w+): *(.+)$/s.exec(job) ?? [];
  try {
    const agent = await terminal.spawnCodingAgent(name, {
      cwd: values.cwd,
      env: keysOf(name),
      cols: 120,
      rows: 50,
      extraArgs: ASKING[name],
    });
    const { text, truncated } = await supervise(agent, task, allowOnly(values.allow));
    console.log(`${name} has finished${truncated ? ", and this is part of its reply" : ""}:\n${text}\n`);
  } catch (error) {
    console.log(`${name} has failed. ${error.message}\n`);
    process.exitCode = 1;
  }
}

await Promise.all(positionals.map(work));
await terminal.dispose();
