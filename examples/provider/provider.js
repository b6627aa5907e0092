import { once } from "node:events";
import { promisify } from "node:util";
import { pipeOutput } from "@pstdio/contract";
import { createWebSocketStream, WebSocket } from "ws";

const NORMAL_CLOSURE = 1000;

/** A device whose bytes travel as a WebSocket's binary messages. It has no size and runs no programs. */
export function webSocketProvider(url) {
  return {
    id: `websocket:${new URL(url).host}`,
    capabilities: ["terminal"],
    async open(_request, output, signal) {
      const socket = new WebSocket(url, { signal });
      const closeCode = new Promise((resolve) => socket.once("close", resolve));
      // Make the stream before the socket opens, so that it misses no message.
      const stream = createWebSocketStream(socket).on("error", () => {});
      await once(socket, "open");

      async function readToEnd() {
        await pipeOutput(stream, output);
        const code = await closeCode;
        if (code !== NORMAL_CLOSURE) throw new Error(`The WebSocket broke, with code ${code}`);
      }
      readToEnd().then(
        () => output.end(),
        (error) => output.fail(error),
      );

      return {
        write: promisify(socket.send).bind(socket),
        async close() {
          stream.destroy();
        },
      };
    },
  };
}
