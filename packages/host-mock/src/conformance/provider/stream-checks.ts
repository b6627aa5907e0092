import { inputBytes } from "@pstdio/terminal-rules/session";
import { ensure, ensureSame } from "../assertions.ts";
import { BULK, counting, EVERY_BYTE } from "../samples.ts";
import { type ProviderCheck, SIZE } from "./device.ts";

export const streamChecks: ProviderCheck[] = [
  {
    name: 'declares the "terminal" capability',
    async test({ parts: { provider } }) {
      ensure(provider.capabilities.includes("terminal"), `it declares ${JSON.stringify(provider.capabilities)}`);
    },
  },
  {
    name: "delivers all 256 byte values unchanged",
    async test(device) {
      const { reader } = await device.run({ kind: "say", bytes: EVERY_BYTE });
      await reader.expect("the output", EVERY_BYTE);
    },
  },
  {
    name: "writes all 256 byte values unchanged",
    async test(device) {
      const { reader, write } = await device.run({ kind: "echo", length: EVERY_BYTE.length });
      await write(EVERY_BYTE);
      await reader.expect("the echoed input", EVERY_BYTE);
    },
  },
  {
    name: "delivers output in order, in chunks of 1 to 65,536 bytes",
    async test(device) {
      const { reader } = await device.run({ kind: "count", length: BULK });
      await reader.expect("the output", counting(BULK));
    },
  },
  {
    name: "writes input in order, up to 65,536 bytes at a time",
    async test(device) {
      const { reader, write } = await device.run({ kind: "echo", length: BULK });
      await write(counting(BULK));
      await reader.expect("the echoed input", counting(BULK));
    },
  },
  {
    name: "waits for each acknowledgement, and loses nothing meanwhile",
    async test(device, trial) {
      const { reader, start } = await device.prepare({ kind: "count", length: BULK });
      reader.pause();
      await start();
      await reader.stalled();
      await trial.watch();
      reader.resume();
      await reader.expect("the echo of the first write", ">");
      await reader.expect("the output", counting(BULK));
    },
  },
  {
    name: "takes input while the reader is stalled",
    async test(device, trial) {
      const { reader, start, write } = await device.prepare(
        { kind: "count", length: BULK },
        { kind: "echo", length: 4 },
      );
      reader.pause();
      await start();
      await reader.stalled();
      await trial.watch();
      await write("ping");
      reader.resume();
      await reader.expect("the echo of the first write", ">");
      await reader.expect("the output", counting(BULK));
      await reader.expect("the echoed input", "ping");
    },
  },
  {
    name: "opens at the requested size, and resizes",
    needs: ["resize"],
    async test(device, trial) {
      const { channel, reader, write } = await device.run(
        { kind: "tell-size" },
        { kind: "echo", length: 1 },
        { kind: "tell-size" },
      );
      ensureSame("the first rows and cols", await reader.line("the size"), `${SIZE.rows} ${SIZE.cols}`);
      ensure(channel.resize, 'the channel has no resize, and the rig does not say that it lacks "resize"');
      await trial.within("resize to resolve", channel.resize(132, 43));
      await write("?");
      await reader.expect("the echoed input", "?");
      ensureSame("the new rows and cols", await reader.line("the size"), "43 132");
    },
  },
  {
    name: "offers no resize on a device without a size",
    needs: ["fixed size"],
    async test(device) {
      const { channel } = await device.run();
      ensure(!channel.resize, "the channel has a resize, so apps will be told that it is resizable");
    },
  },
  {
    name: "keeps channels apart, when one stalls and when it closes",
    needs: ["channels"],
    async test(device) {
      const stalled = await device.prepare({ kind: "count", length: BULK });
      const other = await device.run(
        { kind: "echo", length: 3 },
        { kind: "echo", length: 3 },
        { kind: "say", bytes: inputBytes(".") },
      );
      stalled.reader.pause();
      await stalled.start();
      await stalled.reader.stalled();
      await other.write("one");
      await other.reader.expect("the echo beside a stalled channel", "one");
      await stalled.close();
      await other.write("two");
      await other.reader.expect("the echo beside a closed channel", "two.");
    },
  },
];
