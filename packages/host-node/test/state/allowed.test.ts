import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMockProvider } from "@pstdio/host-mock";
import { createNodeHost } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test, vi } from "vitest";

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pstdio-allowed-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function hostOn(stateDir, answer, appId = "app") {
  const logger = { info() {}, warn: vi.fn(), error: vi.fn() };
  const provider = createMockProvider();
  const approver = vi.fn(() => answer);
  const host = createNodeHost({ stateDir, provider, logger, approver });
  onTestFinished(() => host.dispose());
  const { terminal } = createTerminalClient(host.connect({ appId, capabilities: ["terminal"] }).peer);
  return { host, logger, approver, run: (program) => terminal.spawn(program) };
}

const onlyFile = (stateDir) => join(stateDir, "allowed", readdirSync(join(stateDir, "allowed"))[0]);

test("an always and a revocation reach every host on the folder", async () => {
  const stateDir = temporaryFolder();
  const [first, second] = [hostOn(stateDir, "always"), hostOn(stateDir, "deny")];
  await first.run("git");
  expect(await second.run("git")).not.toBeNull();
  first.host.allowed.revoke("app", "git");
  expect(await second.run("git")).toBeNull();
});

test("entries are private, and an appId never becomes a path", async () => {
  const stateDir = temporaryFolder();
  const { host, run } = hostOn(stateDir, "always", "../app");
  await run("git");
  expect(host.allowed.list()).toEqual([{ appId: "../app", device: "mock", word: "git" }]);
  expect(onlyFile(stateDir)).toMatch(/allowed.[0-9a-f]{64}\.json$/);
  const modes = [join(stateDir, "allowed"), onlyFile(stateDir)].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
});

test("an entry saved with a BOM and CRLF still holds", async () => {
  const stateDir = temporaryFolder();
  await hostOn(stateDir, "always").run("git");
  const file = onlyFile(stateDir);
  writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").replaceAll(",", ",\r\n")}\r\n`);
  expect(await hostOn(stateDir, "deny").run("git")).not.toBeNull();
});

test.each([
  ["not a JSON object", (text) => text.slice(0, 20)],
  ["not of version 1", (text) => text.replace(":1", ":2")],
  ["does not match its name", (text) => text.replace("git", "rm")],
])("a damaged entry (%s) is reported, asks again and costs only itself", async (cause, damage) => {
  const stateDir = temporaryFolder();
  const { host, logger, approver, run } = hostOn(stateDir, "always");
  await run("git");
  const file = onlyFile(stateDir);
  await run("ls");
  writeFileSync(file, damage(readFileSync(file, "utf8")));
  expect(host.allowed.list()).toMatchObject([{ word: "ls" }]);
  expect(logger.warn).toHaveBeenCalledWith(expect.stringContaining(cause));
  await run("git");
  expect([approver.mock.calls.length, host.allowed.list().length]).toEqual([3, 2]);
});

test("an always that cannot be stored counts as once, and is reported", async () => {
  const stateDir = temporaryFolder();
  writeFileSync(join(stateDir, "allowed"), "");
  const { logger, run } = hostOn(stateDir, "always");
  expect(await run("git")).not.toBeNull();
  expect(logger.error).toHaveBeenCalledWith(expect.stringContaining("Could not store"));
});
