// One server in a process of its own. It sends its parent the address, and its memory when asked.
import { once } from "node:events";
import { createNodeHost, serve } from "@pstdio/host-node";
import pty from "node-pty";
import { WebSocketServer } from "ws";

const servers = {
  async pstdio() {
    const { url, token } = await serve(createNodeHost(), {
      grant: { appId: "bench", capabilities: ["terminal.session"] },
    });
    return { url, token };
  },
  /** What people write by hand with node-pty and ws. */
  async relay() {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    server.on("connection", (socket) => {
      const shell = pty.spawn("sh", [], { encoding: null });
      shell.onData((data) => socket.send(data));
      socket.on("message", (data) => shell.write(data));
      socket.on("close", () => shell.kill());
    });
    await once(server, "listening");
    return { url: `ws://127.0.0.1:${server.address().port}` };
  },
};

process.send(await servers[process.argv[2]]());
process.on("message", () => process.send(process.memoryUsage.rss()));
process.on("disconnect", () => process.exit());
