import { createHost } from "@pstdio/host";
import { createMockHost } from "@pstdio/host-mock";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test, vi } from "vitest";
import { exitOf } from "../../../../../test/support/driving.ts";

function connect(host, capabilities, grant) {
  const guest = host.connect({ appId: "app", capabilities, ...grant });
  return { guest, ...createTerminalClient(guest.peer) };
}

test.for([
  ["names it", ptyProvider()],
  ["is asked for it", { ...ptyProvider(), userShell: undefined }],
])("starts the user's shell where the provider %s, and is approved like that program", async ([, provider]) => {
  vi.stubEnv("SHELL", "/bin/bash");
  onTestFinished(() => void vi.unstubAllEnvs());
  const asked = [];
  await using host = createHost({ provider, approver: async ({ command }) => asked.push(command) && "deny" });
  expect([await connect(host, ["terminal"]).terminal.spawnShell(), asked]).toEqual([null, ["/bin/bash"]]);
  for (const word of ["bash", "/bin/bash"]) {
    const shell = await connect(host, ["terminal"], { terminalCommandPrefixes: [word] }).terminal.spawnShell({
      cwd: "/usr",
    });
    expect(await shell.run("echo $0")).toEqual({ output: "/bin/bash", exitCode: 0, cwd: "/usr" });
  }
});

test.for([[[]], [["background"]]])(
  "with terminal.session and %j it needs no approval, and ends with that capability",
  async ([more]) => {
    await using mock = createMockHost({ approver: null });
    const capabilities = ["terminal", "terminal.session", ...more];
    const first = connect(mock, capabilities, { terminalCommandPrefixes: ["prog"] });
    const { id } = await first.terminal.spawnShell();
    await first.terminal.spawn("prog");
    await first.guest.dispose();

    const { guest, terminal } = connect(mock, capabilities);
    const handle = await terminal.reattachSession(id);
    guest.revoke("terminal.session");
    await exitOf(handle);
    await expect.poll(() => mock.stillOpen().map(({ request }) => request.command)).toEqual([["prog"]]);
    await expect(terminal.spawnShell()).rejects.toMatchObject({ code: "denied" });
  },
);

test.for([
  ["is headless", ["terminal", "terminal.session"], { headless: true }],
  ["lacks terminal", ["terminal.session"], {}],
])("a guest that %s is denied", async ([, capabilities, grant]) => {
  await using mock = createMockHost();
  await expect(connect(mock, capabilities, grant).terminal.spawnShell()).rejects.toMatchObject({ code: "denied" });
  expect(mock.channels).toEqual([]);
});
