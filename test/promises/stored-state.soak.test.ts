import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";
import { appOn } from "../../packages/host-node/test/support/stores.ts";
import { scale } from "../support/system.ts";
import { currentBuild, releasedBuild } from "./builds.ts";
import { hasRelease, RELEASED_COMMIT } from "./release.ts";
import { readSessions, writeState } from "./state-folder.ts";

/** Each folder here is named for the release that wrote it, and is never changed. */
const samples = fileURLToPath(new URL("samples", import.meta.url));
const canBuildRelease = scale(false, true) && hasRelease();

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "base64")]));
}

/** `sessions` is what the released host read from the folder. Today's host may only add fields to it. */
async function expectWhole(stateDir, sessions) {
  expect(sessions.map(({ id }) => id).sort()).toEqual(readdirSync(join(stateDir, "sessions")).sort());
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

/** Has the released host fill a new state folder, and read it back. */
async function writtenByRelease(historyBytes) {
  const [released, stateDir] = [await releasedBuild(), tempFolder()];
  await writeState(released, stateDir, historyBytes);
  const sessions = await readSessions(released, stateDir);
  expect(sessions).toMatchObject([
    { appId: "notes", exitCode: "lost", output: { tail: "orphan\r\n" } },
    { appId: "notes", name: "stopped", exitCode: null, output: { tail: "killed\r\n" } },
    { appId: "builder", name: "build", exitCode: 4 },
    { appId: "builder", exitCode: 0, output: { truncated: true } },
    { appId: "notes", exitCode: 3, output: { tail: expect.stringContaining("30 100") } },
  ]);
  return { stateDir, sessions };
}

test("the last release has a sample, which the soak writes if it is missing", async () => {
  const sample = join(samples, RELEASED_COMMIT);
  if (canBuildRelease && !existsSync(sample)) {
    const { stateDir, sessions } = await writtenByRelease(65_536);
    cpSync(stateDir, join(sample, "state"), { recursive: true });
    writeFileSync(join(sample, "sessions.json"), `${JSON.stringify(sessions, null, 2)}\n`);
  }
  expect(readdirSync(samples), 'See "Release" in CONTRIBUTING.md').toContain(RELEASED_COMMIT);
});

test.each(readdirSync(samples))("the state folder that %s wrote is read whole, and left as it is", async (commit) => {
  const stateDir = tempFolder();
  cpSync(join(samples, commit, "state"), stateDir, { recursive: true });
  await expectWhole(stateDir, JSON.parse(readFileSync(join(samples, commit, "sessions.json"), "utf8")));
});

test.runIf(canBuildRelease)("so is a large one that the released host has just written", async () => {
  const { stateDir, sessions } = await writtenByRelease(8e6);
  await expectWhole(stateDir, sessions);
});
