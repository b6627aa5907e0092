import type { DeviceConsole } from "@pstdio/console-client";
import { MAX_CHUNK_BYTES, MAX_CONSOLE_COLS, MAX_CONSOLE_ROWS } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { createMockProvider } from "../../provider.ts";
import { ensure, ensureBytes, ensureRefused, ensureSame } from "../assertions.ts";
import { BULK, counting, EVERY_BYTE, joined } from "../samples.ts";
import type { HostCheck } from "./stage.ts";

/** Checks that the next bytes of a console are `expected`. */
export async function ensureReads(line: DeviceConsole, expected: Uint8Array): Promise<void> {
  const read = new ByteQueue();
  while (read.length < expected.length) {
    const chunk = await line.read();
    ensure(chunk, `the stream ended after ${read.length} of ${expected.length} bytes`);
    ensure(chunk.length > 0 && chunk.length <= MAX_CHUNK_BYTES, `a read gave ${chunk.length} bytes`);
    read.push(chunk);
  }
  ensureBytes("the output", read.peek(), expected);
}

export const consoleStreamChecks: HostCheck[] = [
  {
    name: "carries every byte value both ways, in order and in bounded chunks",
    async test(stage) {
      const { line, far } = await (await stage.guest(["system.console"])).openConsole();
      const bytes = joined([EVERY_BYTE, counting(BULK)]);
      void far.emit(bytes);
      await ensureReads(line, bytes);
      await line.write(bytes);
      ensureBytes("the input", joined(far.writes), bytes);
      const largest = Math.max(...far.writes.map(({ length }) => length));
      ensure(largest <= MAX_CHUNK_BYTES, `the device was given ${largest} bytes at once`);
    },
  },
  {
    name: "delivers the last byte before the end, and repeats the end",
    async test(stage, trial) {
      const { line, far } = await (await stage.guest(["system.console"])).openConsole();
      void far.emit("the ");
      void far.emit("tail");
      far.exit();
      await trial.watch();
      await ensureReads(line, inputBytes("the tail"));
      ensureSame("the reads after the last byte", [await line.read(), await line.read()], [null, null]);
    },
  },
  {
    name: "reports a broken device as failed, never as an end",
    async test(stage) {
      const { line, far } = await (await stage.guest(["system.console"])).openConsole();
      void far.emit("before");
      far.fail(new Error("The cable came out"));
      await ensureReads(line, inputBytes("before"));
      await ensureRefused("the read after a break", line.read(), "failed");
      await ensureRefused("a later read", line.read(), "failed");
    },
  },
  {
    name: "acknowledges a chunk only once the app has it",
    async test(stage, trial) {
      const { line, far } = await (await stage.guest(["system.console"])).openConsole();
      let isAcknowledged = false;
      void far.emit("held").then(() => {
        isAcknowledged = true;
      });
      await trial.watch();
      ensure(!isAcknowledged, "the device got its acknowledgement before the app had read anything");
      await ensureReads(line, inputBytes("held"));
      await trial.until("the acknowledgement", () => isAcknowledged);
    },
  },
  {
    name: "writes, resizes and closes while the app is not reading",
    async test(stage, trial) {
      const { line, far } = await (await stage.guest(["system.console"])).openConsole();
      void far.emit(counting(BULK));
      await trial.watch();
      await line.write("\x03");
      await line.resize(100, 30);
      ensureSame("the input and sizes", [far.input, far.sizes], ["\x03", [{ cols: 100, rows: 30 }]]);
      await line.close();
      await stage.closed(far);
    },
  },
  {
    name: "fails when the device breaks flow control",
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      for (const lengths of [[0], [MAX_CHUNK_BYTES + 1], [1, 1]]) {
        const { line, far } = await guest.openConsole();
        for (const length of lengths) far.emitRaw(new Uint8Array(length)).catch(() => {});
        const twoReads = line.read().then(() => line.read());
        await ensureRefused(`reading unacknowledged chunks of ${lengths.join(" and ")} bytes`, twoReads, "failed");
      }
    },
  },
  {
    name: "opens at 80×24 or the size given, and refuses sizes out of range",
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      const { line, far } = await guest.openConsole();
      ensureSame("the default size", [far.request.cols, far.request.rows], [80, 24]);
      const { request } = (await guest.openConsole({ cols: MAX_CONSOLE_COLS, rows: 2 })).far;
      ensureSame("the given size", [request.cols, request.rows], [MAX_CONSOLE_COLS, 2]);
      const sizes = [
        { cols: 1, rows: 24 },
        { cols: 80.5, rows: 24 },
        { cols: MAX_CONSOLE_COLS + 1, rows: 24 },
        { cols: 80, rows: MAX_CONSOLE_ROWS + 1 },
      ];
      for (const { cols, rows } of sizes) {
        await ensureRefused(`an open at ${cols}×${rows}`, guest.openConsole({ cols, rows }), "invalid");
        await ensureRefused(`a resize to ${cols}×${rows}`, line.resize(cols, rows), "invalid");
      }
      ensureSame("the sizes that reached the device", far.sizes, []);
    },
  },
  {
    name: "is not resizable on a device without a size",
    needs: ["bind"],
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      await guest.bind(createMockProvider({ fixedSize: true }));
      const { line, far } = await guest.openConsole();
      ensureSame("resizable", line.resizable, false);
      await ensureRefused("a resize", line.resize(100, 30), "unavailable");
      await line.write("still here");
      ensureSame("the input", far.input, "still here");
    },
  },
  {
    name: "has one slot each for reading, writing and resizing",
    async test(stage, trial) {
      const guest = await stage.guest(["system.console"]);
      const { line, far } = await guest.openConsole();
      const held = [stage.device.holdNext("write"), stage.device.holdNext("resize")];
      const calls = [ensureReads(line, inputBytes("x")), line.write("first"), line.resize(100, 30)];
      const settled = ignorable(Promise.all(calls));
      await trial.within("a write and a resize to reach the device", Promise.all(held.map(({ reached }) => reached)));
      // Call the host directly, because the client would refuse these by itself.
      const { id } = line;
      await ensureRefused("a second read", guest.peer.call("console.read", { id }), "busy");
      await ensureRefused(
        "a second write",
        guest.peer.call("console.write", { id, data: inputBytes("second") }),
        "busy",
      );
      await ensureRefused("a second resize", guest.peer.call("console.resize", { id, cols: 9, rows: 9 }), "busy");
      for (const { release } of held) release();
      void far.emit("x");
      await settled;
      ensureSame("the input and sizes", [far.input, far.sizes], ["first", [{ cols: 100, rows: 30 }]]);
    },
  },
  {
    name: "survives a failed resize, but not a failed write",
    async test(stage) {
      const { line, far } = await (await stage.guest(["system.console"])).openConsole();
      stage.device.failNext("resize");
      await ensureRefused("the failed resize", line.resize(100, 30), "failed");
      await line.write("alive");
      stage.device.failNext("write");
      await ensureRefused("the failed write", line.write("lost"), "failed");
      await ensureRefused("the next write", line.write("late"), "closed");
      await stage.closed(far);
    },
  },
];
