import { createHost, remoteProvider, serveProvider } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { codeOf, exitOf } from "../../../../../test/support/driving.ts";

const BOTH = ["terminal", "system.console"];

function hostOnDevice(wrap = (device) => device) {
  const device = createMockProvider({ capabilities: ["terminal"] });
  const host = createHost({ provider: wrap(device) });
  onTestFinished(() => host.dispose());
  function connect(capabilities = BOTH, appId = "app") {
    const guest = host.connect({ appId, capabilities });
    return { guest, ...createTerminalClient(guest.peer) };
  }
  return { device, connect };
}

test("opens the device's own stream with nobody to ask, and types nothing", async () => {
  const { device, connect } = hostOnDevice();
  const { terminal } = connect();
  const shell = await terminal.spawnShell({ cols: 100, name: "board", args: [], env: {} });
  const [channel] = device.channels;
  await channel.emit("# ");
  await shell.waitFor({ text: "#" });
  await expect(shell.run("ls")).rejects.toHaveProperty("reason");
  expect([channel.request, channel.input]).toEqual([{ cols: 100, rows: 24 }, ""]);
  expect(await terminal.listSessions()).toMatchObject([{ id: shell.id, name: "board", command: "", live: true }]);
});

test("opens it through an adapter that has yet to describe itself", async () => {
  const [near, far] = memoryPair().map((transport) => createPeer(transport));
  const described = near.call.bind(near);
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  near.call = (...args) => held.then(() => described(...args));
  const { device, connect } = hostOnDevice((inner) => {
    serveProvider(inner, far);
    return remoteProvider(near);
  });
  const { guest, terminal } = connect();
  const shell = terminal.spawnShell();
  await guest.peer.call("environment.get", {});
  answer();
  await shell;
  expect(device.channels.map(({ request }) => request)).toEqual([{ cols: 80, rows: 24 }]);
});

test.for([[["terminal"]], [["system.console"]], [["terminal", "terminal.session"]]])(
  "a guest with only %j cannot start one",
  async ([capabilities]) => {
    const { device, connect } = hostOnDevice();
    expect([await codeOf(connect(capabilities).terminal.spawnShell()), device.channels]).toEqual(["denied", []]);
  },
);

test.for([{ args: ["-l"] }, { cwd: "/tmp" }, { env: { A: "b" } }])("%j is refused, not ignored", async (options) => {
  const { device, connect } = hostOnDevice();
  expect([await codeOf(connect().terminal.spawnShell(options)), device.channels]).toEqual(["unavailable", []]);
});

test("the app's guest without system.console can do nothing with it, live or ended", async () => {
  const { device, connect } = hostOnDevice();
  const shell = await connect().terminal.spawnShell();
  const { peer } = connect(["terminal"]).guest;
  const calls = { write: { data: "x" }, screen: {}, kill: {}, describe: {}, history: { since: 0 }, remove: {} };
  async function expectDenied() {
    for (const [name, params] of Object.entries(calls)) {
      expect([name, await codeOf(peer.call(`terminal.${name}`, { id: shell.id, ...params }))]).toEqual([
        name,
        "denied",
      ]);
    }
  }
  await expectDenied();
  expect(device.channels[0]).toMatchObject({ input: "", closed: false });
  await shell.kill();
  await expectDenied();
});

test("an operator can use it", async () => {
  const { device, connect } = hostOnDevice();
  const { id } = await connect().terminal.spawnShell();
  await (await connect(["operator"], "user").terminal.reattachSession(id)).write("x");
  expect(device.channels[0].input).toBe("x");
});

test.for(BOTH)("revoking %s closes it, also from a later connection, and no other app's", async (capability) => {
  const { device, connect } = hostOnDevice();
  const first = connect();
  const { id } = await first.terminal.spawnShell();
  await connect(BOTH, "other").terminal.spawnShell();
  await first.guest.dispose();
  connect(["terminal"]).guest.revoke("terminal");
  const { guest, terminal } = connect([...BOTH, "terminal.session"]);
  guest.revoke("terminal.session");
  const shell = await terminal.reattachSession(id);
  await shell.write("x");
  guest.revoke(capability);
  await expect.poll(() => device.channels.map(({ closed }) => closed)).toEqual([true, false]);
  expect(await codeOf(shell.getScreen())).toBe("denied");
});

test.for(BOTH)("revoking %s while it opens closes the late channel", async (capability) => {
  const { device, connect } = hostOnDevice();
  const { guest, terminal } = connect();
  const held = device.holdNext("open");
  const started = codeOf(terminal.spawnShell());
  await held.reached;
  guest.revoke(capability);
  held.release();
  expect(await started).toBe("closed");
  await expect.poll(() => device.channels[0]?.closed).toBe(true);
});

test("it closes when the device stops offering streams", async () => {
  let announce;
  const { device, connect } = hostOnDevice((inner) =>
    Object.assign(inner, {
      onCapabilitiesChange(handler) {
        announce = handler;
        return () => {};
      },
    }),
  );
  const shell = await connect().terminal.spawnShell();
  device.capabilities = [];
  announce();
  await exitOf(shell);
  await expect.poll(() => device.stillOpen()).toEqual([]);
});
