import { MAX_CONSOLES } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { createMockProvider } from "../../provider.ts";
import { ensure, ensureRefused, ensureSame } from "../assertions.ts";
import { BULK, counting } from "../samples.ts";
import { ensureReads } from "./console-stream-checks.ts";
import type { HostCheck } from "./stage.ts";

export const consoleOwnershipChecks: HostCheck[] = [
  {
    name: "is denied without system.console",
    async test(stage) {
      const guest = await stage.guest(["terminal.session"]);
      await ensureRefused("the open", guest.openConsole(), "denied");
      ensureSame("the number of channels opened", stage.device.channels.length, 0);
    },
  },
  {
    name: "is unavailable on a device that has no terminal",
    needs: ["bind"],
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      await guest.bind(createMockProvider({ capabilities: [] }));
      await ensureRefused("the open", guest.openConsole(), "unavailable");
    },
  },
  {
    name: "describes the device, and opens only on the current binding",
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      const { apiVersion, binding, capabilities } = await guest.client.environment.get();
      ensureSame("the version and capabilities", [apiVersion, capabilities], [1, stage.device.capabilities]);
      ensure(typeof binding === "string", `the binding should be a string, but was ${binding}`);
      await ensureRefused("an open on another binding", guest.openConsole({ binding: "another" }), "closed");
    },
  },
  {
    name: "ends with its binding, and the next one opens on the new device",
    needs: ["bind"],
    async test(stage, trial) {
      const guest = await stage.guest(["system.console"]);
      const { binding } = await guest.client.environment.get();
      const { line, far } = await guest.openConsole();
      let announced = binding;
      guest.client.environment.onChange((environment) => {
        announced = environment.binding;
      });
      const pending = ignorable(line.read());
      await guest.bind(createMockProvider());
      await ensureRefused("the pending read", pending, "closed");
      await stage.closed(far);
      await trial.until("the new binding to be announced", () => announced !== binding);
      await ensureRefused("an open on the old binding", guest.openConsole({ binding }), "closed");
      await guest.openConsole();
    },
  },
  {
    name: "ends when the permission is revoked",
    needs: ["revoke"],
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      const { line, far } = await guest.openConsole();
      await guest.revoke("system.console");
      await stage.closed(far);
      await ensureRefused("a later write", line.write("late"), "closed");
      await ensureRefused("a later open", guest.openConsole(), "denied");
      await line.close();
    },
  },
  {
    name: "ends with its guest's connection",
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      const { far } = await guest.openConsole();
      guest.peer.close();
      await stage.closed(far);
    },
  },
  {
    name: "closes once however often it is asked, and answers pending calls",
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      const { line, far } = await guest.openConsole();
      // Call the host directly, because the client would reject the read by itself.
      const pending = ignorable(guest.peer.call("console.read", { id: line.id }));
      await Promise.all([line.close(), line.close()]);
      await line.close();
      await ensureRefused("the pending read", pending, "closed");
      await stage.closed(far);
    },
  },
  {
    name: "closes a channel that arrives after its open was aborted",
    async test(stage, trial) {
      const guest = await stage.guest(["system.console"]);
      const held = stage.device.holdNext("open");
      const abort = new AbortController();
      const opening = ignorable(guest.openConsole({}, abort.signal));
      await trial.within("the open to reach the device", held.reached);
      abort.abort();
      await ensureRefused("the open", opening, "aborted");
      await trial.watch();
      held.release();
      await trial.until("the late channel", () => stage.device.channels.length > 0);
      for (const far of stage.device.channels) await stage.closed(far);
    },
  },
  {
    name: "goes with a cancelled write, which is not retried",
    async test(stage, trial) {
      const guest = await stage.guest(["system.console"]);
      const { line, far } = await guest.openConsole();
      const held = stage.device.holdNext("write");
      const abort = new AbortController();
      // Call the host directly, because the client would close the console by itself.
      const writing = guest.peer.call(
        "console.write",
        { id: line.id, data: inputBytes("x") },
        { signal: abort.signal },
      );
      await trial.within("the write to reach the device", held.reached);
      abort.abort();
      await ensureRefused("the write", writing, "aborted");
      await stage.closed(far);
      held.release();
      await ensureRefused("a later read", line.read(), "closed");
      ensure(far.writes.length <= 1, `the device got the write ${far.writes.length} times`);
    },
  },
  {
    name: `allows each guest ${MAX_CONSOLES}, counting those still closing`,
    async test(stage, trial) {
      const guest = await stage.guest(["system.console"]);
      const { line } = await guest.openConsole();
      for (let count = 1; count < MAX_CONSOLES; count++) await guest.openConsole();
      await ensureRefused("one open too many", guest.openConsole(), "busy");
      await (await stage.guest(["system.console"])).openConsole();
      const held = stage.device.holdNext("close");
      trial.defer("the held close", held.release);
      const closing = ignorable(line.close());
      await trial.within("the close to reach the device", held.reached);
      await ensureRefused("an open during the close", guest.openConsole(), "busy");
      held.release();
      await closing;
      await guest.openConsole();
    },
  },
  {
    name: "is unaffected when another stalls or fails",
    async test(stage) {
      const guest = await stage.guest(["system.console"]);
      const stalled = await guest.openConsole();
      const broken = await guest.openConsole();
      const { line, far } = await guest.openConsole();
      void stalled.far.emit(counting(BULK));
      broken.far.fail(new Error("The cable came out"));
      await ensureRefused("a read of the broken one", broken.line.read(), "failed");
      void far.emit("mine");
      await ensureReads(line, inputBytes("mine"));
      await line.write("typed");
      ensureSame("each device's input", [stalled.far.input, broken.far.input, far.input], ["", "", "typed"]);
    },
  },
  {
    name: "is out of another guest's reach",
    async test(stage) {
      const { line, far } = await (await stage.guest(["system.console"])).openConsole();
      const { peer } = await stage.guest(["system.console"]);
      void far.emit("private");
      const calls = { read: {}, write: { data: inputBytes("x") }, resize: { cols: 9, rows: 9 }, close: {} };
      for (const [name, fields] of Object.entries(calls)) {
        const refusal = (id: string): Promise<Error> =>
          ensureRefused(`another guest's ${name}`, peer.call(`console.${name}`, { id, ...fields }), "closed");
        const { message } = await refusal(line.id);
        const unknownId = line.id.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
        const unknown = (await refusal(unknownId)).message.replace(unknownId, line.id);
        ensureSame("the refusal, like that of an unknown id,", message, unknown);
      }
      ensureSame("the input and sizes", [far.input, far.sizes], ["", []]);
      await ensureReads(line, inputBytes("private"));
    },
  },
];
