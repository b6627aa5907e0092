import { mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { trustFolder } from "./conversation.mjs";
import { newHome } from "./homes.mjs";
import { newSession } from "./session.mjs";

/** Starts the copy at `path` in place of the pinned one. */
async function older(name, path, options) {
  const { model, terminal } = await newSession();
  const { cwd, env } = newHome(name, model.url);
  const folder = mkdtempSync("/tmp/older-");
  symlinkSync(`/older/node_modules/${path}`, join(folder, name));
  const PATH = `${folder}:${process.env.PATH}`;
  return { model, agent: await terminal.spawnCodingAgent(name, { cwd, env: { ...env, PATH }, ...options }) };
}

test.for([
  ["codex", "codex-155/bin/codex.js", "no --no-daemon: update it to 0.156"],
  ["opencode", `opencode-linux-${process.arch}/bin/opencode`, "no --auto: update it to 1.17.18"],
])("an old %s names the least version", async ([name, path, advice]) => {
  const { agent } = await older(name, path, { permissionMode: "bypassPermissions" });
  await expect(agent.submit("Fix the failing test")).rejects.toThrow(advice);
});

test("Codex 0.160, which reports no status, takes a task", async () => {
  const { model, agent } = await older("codex", "codex-160/bin/codex.js");
  await trustFolder(agent, expect);
  const trustedAt = performance.now();
  await agent.waitFor({ input: true });
  console.info(`Ready after ${Math.round(performance.now() - trustedAt)} ms`);
  const turn = await agent.submit(model.task([{ say: "One.\n\n", pauseMs: 4000 }, { say: "Two." }]).text);
  expect(turn.text).toBe("One.\n\nTwo.");
});
