import { channelMembers } from "@pstdio/contract/schemas";
import { createHost, remoteProvider, serveProvider } from "@pstdio/host";
import { ptyProvider } from "@pstdio/host-node";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sourceProgram } from "../../../../scripts/source-program.js";

const size = { cols: 80, rows: 24 };

function behindAdapter(provider) {
  const [near, far] = memoryPair().map((transport) => createPeer(transport));
  serveProvider(provider, far);
  return remoteProvider(near);
}

/** For each member: its value on the adapter's side, and for a method the arguments to call it with. */
const SAMPLES = {
  write: { args: [Uint8Array.of(1, 2)] },
  endInput: { args: [] },
  resize: { args: [100, 30] },
  kill: { args: ["SIGTERM"] },
  isGroupAlive: { args: [], gives: false },
  signalForeground: { args: ["SIGUSR1", true], gives: true },
  probe: { args: [], gives: { reading: "blocked", isRunning: false, echoes: false, hasUnreadOutput: false } },
  foreground: { args: [], gives: { name: "vim", isJob: true } },
  discardInput: { args: [] },
  close: { args: [] },
  pid: { value: 42 },
  program: { value: "sh" },
  markSecret: { value: "abc123" },
  lineLimit: { value: 4096 },
  answersQueries: { value: true },
};

function membersOfChannel() {
  const program = sourceProgram();
  const checker = program.getTypeChecker();
  const file = program.getSourceFiles().find(({ fileName }) => fileName.endsWith("contract/src/provider.ts"));
  const channel = checker.getExportsOfModule(checker.getSymbolAtLocation(file)).find(({ name }) => name === "Channel");
  return [...channel.members.keys()];
}

async function openRemote(channel) {
  const provider = behindAdapter({ capabilities: ["terminal"], open: async () => channel });
  const remote = await provider.open(size, { async write() {}, end() {}, fail() {} }, new AbortController().signal);
  onTestFinished(() => remote.close());
  return remote;
}

test("every member of Channel is declared for adapters, and has a sample here", () => {
  const members = membersOfChannel().sort();
  expect(Object.keys({ ...channelMembers.facts, ...channelMembers.calls }).sort()).toEqual(members);
  expect(Object.keys(SAMPLES).sort()).toEqual(members);
});

test.for(Object.entries(SAMPLES))("a channel's %s crosses an adapter", async ([name, { args, gives, value }]) => {
  const member = args ? vi.fn(() => (name === "foreground" ? gives : Promise.resolve(gives))) : value;
  const remote = await openRemote({ async write() {}, async close() {}, [name]: member });
  expect(args ? await remote[name](...args) : remote[name]).toEqual(args ? gives : value);
  if (args) expect(member).toHaveBeenCalledWith(...args);
});

test("a member that a channel lacks is absent behind an adapter too", async () => {
  const remote = await openRemote({ async write() {}, async close() {} });
  expect(Object.keys(SAMPLES).filter((name) => remote[name] !== undefined)).toEqual(["write", "close"]);
});

test("a device's Windows build crosses an adapter", async () => {
  const provider = behindAdapter({ capabilities: ["terminal"], windowsBuild: 22621, open() {} });
  await provider.ready;
  expect(provider.windowsBuild).toBe(22621);
});

const spreading = (inner) => ({ ...inner, open: async (...args) => ({ ...(await inner.open(...args)) }) });

describe.for([
  ["behind an adapter", () => behindAdapter(ptyProvider())],
  ["behind two adapters", () => behindAdapter(behindAdapter(ptyProvider()))],
  ["in a provider that spreads its channels", () => spreading(ptyProvider())],
  ["in a provider that spreads an adapter's channels", () => spreading(behindAdapter(ptyProvider()))],
])("a real terminal %s", ([, provider]) => {
  function connect() {
    const host = createHost({ provider: provider(), approver: async () => "once" });
    onTestFinished(() => host.dispose());
    const { peer } = host.connect({ appId: "a", capabilities: ["terminal", "terminal.session"] });
    return { host, peer, terminal: createTerminalClient(peer).terminal };
  }

  test("takes input, and refuses a line that the kernel would cut", async () => {
    const { terminal } = connect();
    const cat = await terminal.spawn("cat");
    await expect(cat.submit("x".repeat(6000))).rejects.toMatchObject({ code: "invalid" });
    await expect(cat.paste(`short\n${"é".repeat(3000)}`)).rejects.toMatchObject({ code: "invalid" });
    await cat.resize(100, 30);
    expect((await cat.submit("hello")).text).toBe("hello");
    expect((await terminal.exec("echo hi")).output).toBe("hi\n");
  });

  test("has a title and an activity that follow the foreground program", async () => {
    const { host, peer } = connect();
    const shell = await createTerminalSessionBridge(createGuestHost(peer)).openSession({ ...size, command: ["bash"] });
    const titles = [];
    shell.onTitle((title) => titles.push(title));
    await expect.poll(() => host.activity()).toEqual([]);
    shell.write("sleep 1000\r");
    await expect.poll(() => host.activity()).toMatchObject([{ label: "sleep" }]);
    await expect.poll(() => titles.at(-1)).toBe("sleep");
    shell.write("\x03");
    await expect.poll(() => [titles.at(-1), host.activity()]).toEqual(["bash", []]);
  });

  test("lets a Ctrl-C overtake input that the program does not read", async () => {
    const { terminal } = connect();
    const handle = await terminal.spawn("sh", { args: ["-c", "stty -icanon -echo; echo up; exec sleep 1000"] });
    await handle.waitFor({ text: "up" });
    const exit = new Promise((resolve) => handle.onExit((_, signal) => resolve(signal)));
    const stuck = handle.write(new Uint8Array(1024 * 1024).fill(97));
    await expect.poll(() => handle.isWaitingForInput()).toBe(false);
    await handle.key("ctrl+c");
    await expect(stuck).rejects.toMatchObject({ code: "aborted" });
    expect(await exit).toBe("SIGINT");
  });
});
