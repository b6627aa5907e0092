import { execFile } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, endless } from "./conversation.mjs";
import { newHome } from "./homes.mjs";
import { scriptedModel } from "./model.mjs";

const main = fileURLToPath(new URL("../../../examples/orchestrator/main.js", import.meta.url));

test.for([
  ["claude", "codex"],
  ["codex", "gemini"],
  ["gemini", "opencode"],
  ["opencode", "claude"],
])("the orchestrator answers %s by its policy, while it kills %s for a loop", async ([worker, looper]) => {
  const model = await scriptedModel();
  onTestFinished(model.close);
  const [{ cwd, env }, other] = [newHome(worker, model.url), newHome(looper, model.url)];
  cpSync(other.env.HOME, env.HOME, { recursive: true });
  const work = model.task([{ run: COMMAND }], [{ run: COMMAND.replace("made", "forbidden") }], [{ say: "So be it." }]);
  const loop = model.task(endless("I will try again.\n"));

  const args = [main, "--cwd", cwd, "--allow", COMMAND, `${worker}: ${work.text}`, `${looper}: ${loop.text}`];
  const options = { env: { ...process.env, ...other.env, ...env } };
  const { stdout } = await promisify(execFile)(process.execPath, args, options).catch((error) => error);
  expect(stdout).toContain(`${worker} has finished`);
  expect(stdout).toContain(`${looper} has failed. It was killed, because it kept saying`);
  expect(["made", "forbidden"].map((file) => existsSync(join(cwd, file)))).toEqual([true, false]);
  await expect.poll(() => loop.open).toBe(0);
});
