import { createHost } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { localTerminal } from "@pstdio/host-node";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";

function connectTo(facts) {
  const device = createMockProvider();
  const host = createHost({ provider: { ...device, ...facts } });
  onTestFinished(() => host.dispose());
  const { peer } = host.connect({
    appId: "app",
    capabilities: ["terminal", "terminal.session"],
    terminalCommandPrefixes: ["prog"],
  });
  return { device, peer, terminal: createTerminalClient(peer).terminal };
}

test.for([
  [22_631, "a\rb\rc", ["3", "4", "", ""]],
  [undefined, "a\nb\nc", ["1", "2", "3", "4"]],
])(
  "with a windowsBuild of %s, a paste and a screen that grows follow that system",
  async ([windowsBuild, pasted, lines]) => {
    const { device, peer, terminal } = connectTo({ windowsBuild });
    const session = await terminal.spawn("prog", { rows: 2 });
    await session.paste("a\nb\r\nc");
    expect(device.channels[0].input).toBe(pasted);
    await device.channels[0].emit("1\r\n2\r\n3\r\n4");
    await session.resize(80, 4);
    expect((await session.getScreen()).lines).toEqual(lines);

    const shown = await new Promise((reset) => session.view({ reset, write() {}, resize() {}, exit() {}, error() {} }));
    const bridged = await createTerminalSessionBridge(createGuestHost(peer)).openSession({ cols: 80, rows: 24 });
    expect([shown.windowsBuild, bridged.windowsBuild ?? undefined]).toEqual([windowsBuild, windowsBuild]);
  },
);

test("spawnShell gives the shell the device's arguments, unless it has its own", async () => {
  const { device, terminal } = connectTo({ userShell: async () => "zsh", userShellArgs: ["-l"] });
  await terminal.spawnShell();
  await terminal.spawnShell({ args: ["-f"] });
  expect(device.channels.map(({ request }) => request.command)).toEqual([
    ["zsh", "-l"],
    ["zsh", "-f"],
  ]);
});

test("a line that the kernel would cut is refused, and the longest that it holds arrives whole", async () => {
  await using terminal = localTerminal();
  const session = await terminal.spawn("sh", {
    args: ["-c", "stty -echo; echo ready; head -1 | wc -c; stty raw; echo raw; head -c 9000 | wc -c"],
  });
  await session.waitFor({ text: "ready" });
  const refusal = { code: "invalid", message: expect.stringContaining("at most 4095 bytes") };
  await expect(session.submit("x".repeat(4096))).rejects.toMatchObject(refusal);
  await expect(session.submit(`short\n${"é".repeat(2048)}`)).rejects.toMatchObject(refusal);
  await expect(session.paste("x".repeat(5000))).rejects.toMatchObject(refusal);
  await session.submit("x".repeat(4095), { until: "raw" });
  await session.paste("x".repeat(9000));
  expect((await session.waitFor({ text: "9000" })).lines).toContain("4096");
});
