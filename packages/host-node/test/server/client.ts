import { once } from "node:events";
import { serve } from "@pstdio/host-node";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";

export const grant = { appId: "test", capabilities: ["terminal.session"] };
export const size = { cols: 80, rows: 24 };

/** Serves a host until the test ends. */
export async function start(host, options = { grant }) {
  const server = await serve(host, options);
  onTestFinished(async () => {
    await server.close();
    await host.dispose();
  });
  return server;
}

/** A socket to the route with the server's token in a header, unless the options say otherwise. */
export function dial(server, { protocols = [], path = "/v1/terminal", ...options } = {}) {
  const headers = { authorization: `Bearer ${server.token}` };
  const socket = new WebSocket(server.url.replace("http", "ws") + path, protocols, { headers, ...options });
  socket.on("error", () => {});
  onTestFinished(() => socket.terminate());
  return socket;
}

/** The server's answer to a handshake. */
export function tryUpgrade(server, options) {
  const socket = dial(server, options);
  return new Promise((resolve) => {
    socket.on("upgrade", ({ statusCode, headers }) => resolve({ status: statusCode, headers }));
    socket.on("unexpected-response", async (_, response) => {
      resolve({ status: response.statusCode, headers: response.headers, body: (await response.toArray()).join("") });
    });
  });
}

/** A client of the JSON dialect that keeps what it receives. */
export async function connect(server, options) {
  const socket = dial(server, options);
  const messages = [];
  socket.on("message", (data) => messages.push(JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on("close", (code, reason) => resolve({ code, reason: `${reason}` })));
  await once(socket, "open");
  const send = (message) => socket.send(JSON.stringify(message));
  const all = (type) => messages.filter((message) => message.type === type);
  const bytes = () => Buffer.concat(all("data").map(({ chunk }) => Buffer.from(chunk, "base64")));
  return {
    socket,
    messages,
    closed,
    send,
    all,
    bytes,
    text: () => bytes().toString(),
    write: (data) => send({ type: "write", data: Buffer.from(data).toString("base64") }),
    async open(command) {
      send({ type: "open", request: { ...size, command } });
      await expect.poll(() => all("open")).toHaveLength(1);
    },
    /** Settles once the server has read everything sent so far. */
    async roundTrip() {
      socket.ping();
      await once(socket, "pong");
    },
  };
}
