import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";
import { appOn } from "../../packages/host-node/test/support/stores.ts";
import { scale } from "../support/system.ts";
import { currentBuild, releasedBuild } from "./builds.ts";
import { readSessions, writeState } from "./state-folder.ts";

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "base64")]));
}

/** `sessions` is what the released host read from the folder. Today's host may only add fields to it. */
async function expectWhole(stateDir, sessions) {
  expect(sessions).toMatchObject([
    { appId: "notes", exitCode: "lost", output: { tail: "orphan\r\n" } },
    { appId: "notes", exitCode: null, output: { tail: "killed\r\n" } },
    { appId: "builder", exitCode: 0, output: { truncated: true } },
    { appId: "notes", exitCode: 3, output: { tail: expect.stringContaining("30 100") } },
  ]);
  const files = filesIn(stateDir);
  expect(await readSessions(currentBuild, stateDir)).toMatchObject(sessions);

  const { host, lines } = appOn(stateDir);
  expect(host.allowed.list()).toMatchObject([
    { appId: "builder", device: "local", word: "echo" },
    { appId: "notes", device: "local", word: "sh" },
  ]);
  expect(lines).toEqual([]);
  expect(filesIn(stateDir)).toMatchObject(files);
}

// The released build made this sample with `writeState` and `readSessions`. It is never regenerated.
test("a sample of the released host's state folder is read whole, and left as it is", async () => {
  const stateDir = tempFolder();
  cpSync(new URL("samples/state", import.meta.url), stateDir, { recursive: true });
  await expectWhole(stateDir, JSON.parse(readFileSync(new URL("samples/sessions.json", import.meta.url), "utf8")));
});

test.runIf(scale(false, true))("so is a large one that the released host has just written", async () => {
  const [released, stateDir] = [await releasedBuild(), tempFolder()];
  await writeState(released, stateDir, 8e6);
  await expectWhole(stateDir, await readSessions(released, stateDir));
});
