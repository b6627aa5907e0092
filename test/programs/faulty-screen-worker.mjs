// The screen worker, with faults that a test sets off through a BroadcastChannel, or by printing POISON.
import { workerData } from "node:worker_threads";
import "../../packages/host-node/dist/screen-worker.js";

const faults = new BroadcastChannel("screen faults");
faults.unref();
faults.onmessage = ({ data }) => {
  if (data === "hang") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  throw new Error("a fault of the test's");
};

workerData.port.on("message", ({ argumentList = [] }) => {
  const bytes = argumentList[2]?.value;
  if (!(bytes instanceof Uint8Array && Buffer.from(bytes).includes("POISON"))) return;
  // The crash comes when the screen starts to draw these bytes, which may be long after they arrive.
  Object.defineProperty(bytes, "length", { get: () => process.exit(7) });
});
