import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { UNWATCHED_SHELL_MS } from "@pstdio/contract";
import { createMockHost } from "@pstdio/host-mock";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "../support/local-sessions.ts";

test("a temporary Bash outlasts its viewer while it builds, and expires ten minutes after the build", async () => {
  vi.stubEnv("SHELL", "/bin/bash");
  onTestFinished(() => vi.unstubAllEnvs());
  await using mock = createMockHost({ clock: "manual" });
  const guest = mock.connect({ appId: "app", capabilities: ["terminal", "terminal.session"] });
  guest.bind(ptyProvider());
  const { terminal } = createTerminalClient(guest.peer);
  const ids = async () => (await terminal.listSessions()).map(({ id }) => id);
  const cwd = tempFolder();
  const { id } = await terminal.spawnShell({ temporary: true, cwd, env: { HOME: cwd } });
  await expect.poll(() => mock.activity()).toEqual([]);
  await guest.peer.call("terminal.write", { id, data: "until [ -e done ]; do sleep 0.05; done\r" });
  await expect.poll(() => mock.activity()).toHaveLength(1);
  await mock.advance(3.5 * UNWATCHED_SHELL_MS);
  expect(await ids()).toEqual([id]);

  writeFileSync(join(cwd, "done"), "");
  await expect.poll(() => mock.activity()).toEqual([]);
  await mock.advance(UNWATCHED_SHELL_MS - 1);
  expect(await ids()).toEqual([id]);
  await mock.advance(1);
  await expect.poll(ids).toEqual([]);
});
