import { once } from "node:events";
import { providerChecks } from "@pstdio/host-mock/conformance";
import { test } from "vitest";
import { WebSocketServer } from "ws";
import { webSocketProvider } from "../provider.js";

// The test plays the device: a server that holds the far end of each connection.
const checks = providerChecks({
  lacks: ["resize", "kill", "status"],
  async setUp() {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    return { provider: webSocketProvider(`ws://127.0.0.1:${server.address().port}`), server };
  },
  farEnd({ server }) {
    const socket = [...server.clients].at(-1);
    return {
      send: (bytes) => socket.send(bytes),
      listen: (onBytes) => socket.on("message", onBytes),
      end: () => socket.close(1000),
    };
  },
  unplug: ({ server }) => [...server.clients].at(-1).terminate(),
  tearDown({ server }) {
    for (const socket of server.clients) socket.terminate();
    server.close();
  },
});

for (const { name, run } of checks) test.concurrent(name, run);
