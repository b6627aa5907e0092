import { messageOf } from "@pstdio/plumbing/errors";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { ensure, ensureSame } from "../assertions.ts";
import { BULK, counting } from "../samples.ts";
import type { ProviderCheck } from "./device.ts";
import { Reader } from "./reader.ts";

/** Little enough for a kernel to buffer, so that the program is gone before the reader resumes. */
const TAIL = 2048;

export const lifetimeChecks: ProviderCheck[] = [
  {
    name: "delivers the last byte before the end",
    needs: ["end"],
    async test(device) {
      const { reader } = await device.run({ kind: "count", length: BULK }, { kind: "exit", code: 0 });
      await reader.expect("the output", counting(BULK));
      await reader.end();
    },
  },
  {
    name: "delivers the last byte before the end while the reader is paused",
    needs: ["end"],
    async test(device, trial) {
      const { reader, start, write } = await device.prepare(
        { kind: "echo", length: 1 },
        { kind: "count", length: TAIL },
        { kind: "exit", code: 0 },
      );
      reader.pause();
      await start();
      // Let the device go on only once the reader is stalled, so that the tail is not in the chunk that it holds.
      await reader.stalled();
      await write("!");
      await trial.watch();
      await trial.watch();
      reader.resume();
      await reader.expect("the echoed input", ">!");
      await reader.expect("the output", counting(TAIL));
      await reader.end();
    },
  },
  {
    name: "ends exactly once",
    needs: ["end"],
    async test(device, trial) {
      const { reader } = await device.run({ kind: "exit", code: 0 });
      await reader.end();
      await trial.watch();
    },
  },
  {
    name: "ends with the exit code",
    needs: ["end", "status"],
    async test(device) {
      for (const code of [0, 7]) {
        const { reader, close } = await device.run({ kind: "exit", code });
        const exit = await reader.end();
        ensureSame("the exit", { code: exit?.code, signal: exit?.signal }, { code, signal: null });
        await close();
      }
    },
  },
  {
    name: "reports a broken link as a failure, never as an end",
    needs: ["unplug"],
    async test(device, trial) {
      const { reader } = await device.run();
      await trial.within("the rig's unplug", device.parts.unplug());
      await trial.until("output.fail", () => reader.ending);
      ensure(reader.ending?.kind === "fail", "the provider called end, which says that no byte is missing");
      ensure(reader.ending.error?.message, "output.fail was given no error that names the cause");
      await trial.watch();
    },
  },
  {
    name: "ends with the signal that killed the program, and takes a SIGKILL afterwards",
    needs: ["end", "kill"],
    async test(device, trial) {
      const { channel, reader } = await device.run();
      ensure(channel.kill, 'the channel has no kill, and the rig does not say that it lacks "kill"');
      await trial.within("kill to resolve", channel.kill("SIGTERM"));
      const exit = await reader.end();
      ensureSame("the exit", { code: exit?.code, signal: exit?.signal }, { code: null, signal: "SIGTERM" });
      await trial.within("kill to resolve after the exit", channel.kill("SIGKILL"));
    },
  },
  {
    name: "settles an aborted open, and opens again afterwards",
    async test(device, trial) {
      const reader = new Reader(trial);
      reader.isClosed = true;
      const abandon = new AbortController();
      const opening = device.parts.provider.open(device.request([]), reader.output, abandon.signal);
      abandon.abort();
      const channel = await trial.within(
        "the aborted open to settle",
        opening.catch(() => undefined),
      );
      await trial.within("close to resolve", channel?.close());
      // Let the aborted open finish connecting, so that the rig does not take it for the next channel's far end.
      await trial.watch();
      await device.run().catch((error) => ensure(false, `after an aborted open, ${messageOf(error)}`));
    },
  },
  {
    name: "closes while the reader is stalled",
    async test(device, trial) {
      const { reader, start, close } = await device.prepare({ kind: "count", length: BULK });
      reader.pause();
      await start();
      await reader.stalled();
      await trial.watch();
      await close();
    },
  },
  {
    name: "falls silent after close",
    async test(device, trial) {
      const { reader, close } = await device.run({ kind: "chatter" });
      await reader.expect("the output", "..");
      await close();
      await trial.until("the output to stop", async () => {
        const { chunks } = reader;
        await trial.watch();
        return reader.chunks === chunks;
      });
    },
  },
  {
    name: "opens again after close",
    async test(device) {
      await (await device.run()).close();
      const { reader } = await device.run({ kind: "say", bytes: inputBytes("again") });
      await reader.expect("the output", "again");
    },
  },
];
