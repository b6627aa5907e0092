import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { KubeConfig } from "@kubernetes/client-node";
import { ptyProvider } from "@pstdio/host-node";
import { WebSocketServer } from "ws";

const [STDIN, STDOUT, STDERR, STATUS, RESIZE, CLOSE] = [0, 1, 2, 3, 4, 255];
const POD = {
  metadata: { uid: "1" },
  spec: { containers: [{ name: "main" }] },
  status: { containerStatuses: [{ name: "main", state: { running: {} } }] },
};

/** The options of `kubernetesProvider` for an API server on this port of loopback. */
export function podAt(port) {
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromClusterAndUser({ name: "here", server: `http://127.0.0.1:${port}` }, { name: "user" });
  return { pod: "box", kubeConfig };
}

/**
 * A stand-in for an API server, which speaks the protocol of `exec` and runs its one pod's programs on this machine.
 * `shell` is the command that stands for the pod's `/bin/sh`. `addresses` is what an audit log would hold.
 */
export async function startApiServer({
  protocol = "v5.channel.k8s.io",
  shell = ["/bin/sh"],
  env = {},
  closesAtOnce = false,
} = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pstdio-pod-")));
  const addresses = [];
  const programs = new Set();
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(POD));
  });
  const sockets = new WebSocketServer({ server, handleProtocols: () => protocol });
  sockets.on("connection", (socket, { url }) => {
    addresses.push(decodeURIComponent(url));
    const query = new URL(url, "http://server").searchParams;
    const send = (channel, bytes) =>
      new Promise((resolve) => socket.send(Buffer.concat([Buffer.of(channel), bytes]), () => resolve()));
    const starting = (query.has("tty") ? inTerminal : onPipes)({
      command: [...shell, ...query.getAll("command").slice(1)],
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder, SHELL: "", ...env },
      hasInput: query.has("stdin"),
      send,
      end: async ({ code, signal }) => {
        await send(STATUS, statusOf(code ?? 128 + constants.signals[signal]));
        // A real server closes at once, so whatever reaches it from now on resets the connection.
        if (closesAtOnce) socket.terminate();
      },
    });
    programs.add(starting);
    let inTurn = starting;
    socket.on("error", () => {}).on("close", async () => (await starting).hangUp?.());
    socket.on("message", (frame) => {
      socket.pause();
      inTurn = inTurn.then(async () => {
        const program = await starting;
        if (frame[0] === STDIN) await program.write(frame.subarray(1)).catch(() => {});
        if (frame[0] === CLOSE && protocol.startsWith("v5")) program.endInput();
        if (frame[0] === RESIZE) await program.resize(...Object.values(JSON.parse(frame.subarray(1))));
        socket.resume();
      });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    folder,
    port,
    sockets,
    addresses,
    options: podAt(port),
    async stop() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await Promise.all([...programs].map(async (starting) => (await starting).close()));
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

function statusOf(code) {
  const failure = { status: "Failure", details: { causes: [{ reason: "ExitCode", message: String(code) }] } };
  return Buffer.from(JSON.stringify(code === 0 ? { status: "Success" } : failure));
}

function inTerminal({ command, cwd, env, send, end }) {
  const output = { write: (bytes) => send(STDOUT, bytes), end, fail: () => {} };
  return ptyProvider().open({ cols: 80, rows: 24, command, cwd, env }, output, new AbortController().signal);
}

async function onPipes({ command: [program, ...args], cwd, env, hasInput, send, end }) {
  const child = spawn(program, args, { cwd, env, detached: true });
  child.stdin.on("error", () => {});
  if (!hasInput) child.stdin.end();
  const copy = async (channel) => {
    for await (const bytes of child.stdio[channel]) await send(channel, bytes);
  };
  const copies = [STDOUT, STDERR].map((channel) => copy(channel).catch(() => {}));
  Promise.all([once(child, "exit"), ...copies]).then(([[code, signal]]) => end({ code, signal }));
  return {
    write: (bytes) => new Promise((resolve) => child.stdin.write(bytes, resolve)),
    endInput: () => child.stdin.end(),
    hangUp() {
      for (const pipe of child.stdio) pipe.destroy();
    },
    close: () => child.kill("SIGKILL"),
  };
}
