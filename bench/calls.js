import { isMainThread, MessageChannel, Worker, workerData } from "node:worker_threads";
import { createPeer, portTransport } from "@pstdio/rpc";
import { createBirpc } from "birpc";
import { expose, wrap } from "comlink";
import { interleaved, millisecondsOf } from "./measure.js";

const echo = (value) => value;
const birpc = (port) =>
  createBirpc({ echo }, { post: (data) => port.postMessage(data), on: (handler) => port.on("message", handler) });

/** Each library as its README sets it up. `connect` gives a function that calls `echo`. */
const libraries = {
  pstdio: {
    serve: (port) => createPeer(portTransport(port)).handle("echo", echo),
    connect(port) {
      const peer = createPeer(portTransport(port));
      return (value) => peer.call("echo", value);
    },
  },
  birpc: { serve: birpc, connect: (port) => birpc(port).echo },
  comlink: { serve: (port) => expose({ echo }, port), connect: (port) => wrap(port).echo },
};

if (!isMainThread) for (const [name, port] of Object.entries(workerData)) libraries[name].serve(port);

export async function* calls() {
  const channels = Object.keys(libraries).map((name) => [name, new MessageChannel()]);
  const far = Object.fromEntries(channels.map(([name, { port2 }]) => [name, port2]));
  const worker = new Worker(new URL(import.meta.url), { workerData: far, transferList: Object.values(far) });
  const clients = channels.map(([name, { port1 }]) => [name, libraries[name].connect(port1)]);

  for (const [what, lanes, count, value] of [
    ["one at a time", 1, 1000, { n: 1 }],
    ["64 at once", 64, 6400, { n: 1 }],
    ["with 64 KiB each way", 1, 300, { bytes: new Uint8Array(65_536) }],
  ]) {
    const rate = (call) => async () => {
      const lane = async () => {
        for (let made = 0; made < count / lanes; made++) await call(value);
      };
      return count / (await millisecondsOf(() => Promise.all(Array.from({ length: lanes }, lane))));
    };
    const contenders = Object.fromEntries(clients.map(([name, call]) => [name, rate(call)]));
    yield [`Calls to a Worker, ${what}`, "1,000/s", await interleaved(31, contenders)];
  }
  await worker.terminate();
}
