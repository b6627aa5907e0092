import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { localTerminal } from "@pstdio/host-node";
import { test } from "vitest";
import { converse } from "../../../../../test/real/agents/conversation.mjs";
import { fixture } from "../../../../../test/support/real-programs.ts";

const RECORDINGS = ["claude", "claude-bare", "codex", "gemini", "opencode"];
const pathOf = (name) => fileURLToPath(new URL(`recordings/${name}.json.gz`, import.meta.url));
const textOf = (name) => String(gunzipSync(readFileSync(pathOf(name))));

test.concurrent.for([...RECORDINGS.map((name) => [name, 1]), ["gemini", 2]])(
  "a replay of %s, which takes %i times as long to start, is driven like the agent",
  { timeout: 180_000 },
  async ([name, slowness], { expect, onTestFinished }) => {
    // The replay is all that this PATH holds, so no agent on this machine can start.
    const folder = mkdtempSync(join(tmpdir(), "replay-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(
      join(folder, name),
      `#!/bin/sh\nexec "${process.execPath}" "${fixture("replay")}" "${pathOf(name)}" ${slowness}\n`,
      { mode: 0o755 },
    );
    await using terminal = localTerminal();
    const hasProfile = !name.endsWith("bare");
    const agent = await terminal[hasProfile ? "spawnCodingAgent" : "spawn"](name, { env: { PATH: folder } });
    const { looping } = await converse(agent, JSON.parse(textOf(name)).tasks, { hasProfile, expect });
    await agent.kill();
    expect(await looping).toMatchObject({ reason: "exit" });
  },
);

test.for(RECORDINGS)("the recording of %s holds no machine's path and no key", (name, { expect }) => {
  expect(textOf(name)).not.toMatch(/\/(?:home|root|Users|tmp|work|agents|checkout)\/|made-up|sk-\w{8}/);
});
