import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { connectToServer } from "@pstdio/sdk";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import pty from "node-pty";
import { WebSocket } from "ws";

// Each starts a server and gives { open(onData), memory(), stop() }. `open` starts sh and gives { write, close }.
// A promise from `onData` stops that client reading until it settles.

async function forked(name) {
  const child = fork(new URL("server.js", import.meta.url), [name]);
  const answer = async () => (await once(child, "message"))[0];
  return { ...(await answer()), memory: () => child.send("memory") && answer(), stop: () => child.disconnect() };
}

async function rawSocket(url, protocols, onMessage) {
  const socket = new WebSocket(url, protocols, { perMessageDeflate: false });
  let waits = 0;
  socket.on("message", (data) => {
    const wait = onMessage(data);
    if (!wait) return;
    waits++;
    socket.pause();
    wait.then(() => --waits === 0 && socket.resume());
  });
  await once(socket, "open");
  return socket;
}

export async function pstdio() {
  const server = await forked("pstdio");
  async function open(onData) {
    const peer = connectToServer(server.url, { token: server.token, WebSocket });
    const session = await createTerminalSessionBridge(createGuestHost(peer)).openSession({
      command: ["sh"],
      cols: 80,
      rows: 24,
    });
    session.onData(onData);
    return { write: session.write, close: () => peer.close() };
  }
  return { ...server, open };
}

export async function relay() {
  const server = await forked("relay");
  async function open(onData) {
    const socket = await rawSocket(server.url, [], onData);
    return { write: (text) => socket.send(text), close: () => socket.terminate() };
  }
  return { ...server, open };
}

export async function ttyd() {
  const child = spawn("ttyd", ["--writable", "--interface", "127.0.0.1", "--port", "0", "sh"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const port = await new Promise((resolve) => {
    createInterface({ input: child.stderr }).on(
      "line",
      (line) => /on port: (\d+)/.test(line) && resolve(/(\d+)\s*$/.exec(line)[1]),
    );
  });
  // A message's first byte is its kind, and "0" is input or output.
  const TERMINAL_DATA = "0";
  async function open(onData) {
    const onMessage = (data) => data[0] === TERMINAL_DATA.charCodeAt(0) && onData(data.subarray(1));
    const socket = await rawSocket(`ws://127.0.0.1:${port}/ws`, ["tty"], onMessage);
    socket.send(JSON.stringify({ AuthToken: "", columns: 80, rows: 24 }));
    return { write: (text) => socket.send(Buffer.from(TERMINAL_DATA + text)), close: () => socket.terminate() };
  }
  return { open, stop: () => child.kill() };
}

/** No server and no socket: node-pty in this process, which shows what the kernel's terminal allows. */
export async function barePty() {
  async function open(onData) {
    const shell = pty.spawn("sh", [], { encoding: null });
    shell.onData(onData);
    return { write: (text) => shell.write(text), close: () => shell.kill() };
  }
  return { open, stop() {} };
}
