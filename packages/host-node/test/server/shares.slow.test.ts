import { spawn } from "node:child_process";
import { once } from "node:events";
import { MAX_APP_SOCKET_BYTES, MAX_SOCKETS } from "@pstdio/contract";
import { createMockHost } from "@pstdio/host-mock";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { systemProgram } from "../../../../test/support/system.ts";
import { stateFolder } from "../support/background.ts";
import { connect, start, tryUpgrade } from "./client.ts";

const MIB = 2 ** 20;
const prlimit = systemProgram("prlimit");
const byToken = { authenticate: async (appId) => ({ appId, capabilities: ["terminal"] }) };

function peerOf(url, token) {
  const peer = connectToServer(url, { token, WebSocket });
  onTestFinished(() => peer.close());
  return peer;
}

test("one user's idle sockets reach their own limit, and others still connect", async () => {
  const { url } = await start(createMockHost(), byToken);
  await Promise.all(Array.from({ length: MAX_SOCKETS }, () => connect({ url, token: "greedy" })));
  expect(await tryUpgrade({ url, token: "greedy" })).toMatchObject({ status: 429 });
  await expect(peerOf(url, "greedy").call("environment.get", {})).rejects.toMatchObject({
    code: "busy",
    reason: "share-used",
    message: expect.stringContaining("MAX_SOCKETS"),
  });
  await peerOf(url, "other").call("environment.get", {});
});

test("one user's half-sent messages are bounded across their sockets", async () => {
  const { url } = await start(createMockHost(), byToken);
  const half = Buffer.alloc(3 * MIB);
  const count = Math.ceil(MAX_APP_SOCKET_BYTES / half.length);
  const clients = await Promise.all(Array.from({ length: count }, () => connect({ url, token: "greedy" })));
  for (const { socket } of clients) socket.send(half, { fin: false });
  await Promise.race(clients.map(({ closed }) => closed));
  await peerOf(url, "other").call("environment.get", {});
});

const SERVER = `
  import { createNodeHost, serve } from "@pstdio/host-node";
  const [stateDir, ...more] = process.argv.slice(1);
  const host = createNodeHost({ stateDir, approver: async () => "once" });
  const { url } = await serve(host, { authenticate: async (appId) => ({ appId, capabilities: ["terminal", ...more] }) });
  console.log(url);
  process.stdin.resume().on("end", () => host.dispose().then(() => process.exit()));
`;

// The keeper inherits the cap. Without a share, these sessions would need about twice as much.
test.skipIf(!prlimit).for([
  ["the host", []],
  ["the keeper", ["background"]],
])(
  "under a cap on memory, the largest screens in %s are refused, and another app carries on",
  { timeout: 120_000 },
  async ([, more]) => {
    const args = [
      `--data=${1200 * MIB}`,
      process.execPath,
      "--input-type=module",
      "-e",
      SERVER,
      stateFolder(),
      ...more,
    ];
    const child = spawn(prlimit, args, { cwd: new URL("../..", import.meta.url), stdio: ["pipe", "pipe", "inherit"] });
    const exited = once(child, "exit");
    onTestFinished(() => child.stdin.end() && exited);
    const url = String(await once(child.stdout, "data")).trim();
    const terminalOf = (token) => createTerminalClient(peerOf(url, token)).terminal;

    // It fills the scrollback, and then the alternate screen.
    const fill = { args: ["-c", "seq 1600; printf '\\033[?1049hfull'; exec cat"], cols: 1000, rows: 500 };
    const results = await Promise.allSettled(Array.from({ length: 100 }, () => terminalOf("greedy").spawn("sh", fill)));
    const started = results.flatMap(({ value }) => value ?? []);
    expect(started).toHaveLength(16);
    const refusal = { code: "busy", reason: "share-used", message: expect.stringContaining("limits.screenBytes") };
    for (const { reason } of results.filter(({ value }) => !value)) expect(reason).toMatchObject(refusal);
    await Promise.all(started.map((handle) => handle.waitFor({ text: "full" }, { timeoutMs: 90_000 })));
    const small = await terminalOf("greedy").spawn("cat");
    await expect(small.resize(1000, 500)).rejects.toMatchObject(refusal);

    const other = await terminalOf("other").spawn("cat");
    expect((await other.submit("plum")).text).toBe("plum");
    await Promise.all([...started, small, other].map((handle) => handle.kill()));
  },
);
