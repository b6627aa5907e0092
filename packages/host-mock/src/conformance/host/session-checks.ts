import { MAX_CHUNK_BYTES, MAX_COLS, OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { deferred } from "@pstdio/plumbing/async";
import { createMockProvider } from "../../provider.ts";
import { ensure, ensureBytes, ensureRefused, ensureSame } from "../assertions.ts";
import { BULK, counting, EVERY_BYTE, joined } from "../samples.ts";
import type { HostCheck } from "./stage.ts";

/** Far more than a host may hold for a subscriber that has stopped. */
const FLOOD = 4 * OUTPUT_WINDOW_BYTES;

export const sessionChecks = (quota: number): HostCheck[] => [
  {
    name: "is denied without terminal.session",
    async test(stage) {
      await ensureRefused("the open", (await stage.guest(["system.console"])).openSession(), "denied");
      ensureSame("the number of channels opened", stage.device.channels.length, 0);
    },
  },
  {
    name: "starts what was asked for, and refuses sizes out of range",
    async test(stage) {
      const guest = await stage.guest(["terminal.session"]);
      const asked = { command: ["tool", "two words"], cwd: "/project", env: { MODE: "test" }, cols: 93, rows: 31 };
      const { command, cwd, env, cols, rows } = (await guest.openSession(asked)).far.request;
      ensureSame("the request", { command, cwd, env: { MODE: env?.MODE }, cols, rows }, asked);
      for (const bad of [0, 80.5, MAX_COLS + 1]) {
        await ensureRefused(`an open with ${bad} cols`, guest.openSession({ cols: bad }), "invalid");
      }
    },
  },
  {
    name: "delivers every byte, then the exit once",
    async test(stage) {
      const { far, call, output, exit } = await (await stage.guest(["terminal.session"])).openSession();
      await call("subscribe");
      const bytes = joined([EVERY_BYTE, counting(BULK)]);
      void far.emit(bytes);
      far.exit(7);
      const { code, signal } = await exit();
      ensureBytes("the output", output.peek(), bytes);
      ensureSame("the exit", { code, signal }, { code: 7, signal: null });
      await stage.closed(far);
    },
  },
  {
    name: "keeps output and exit from before subscribe",
    async test(stage, trial) {
      const { far, call, output, exit } = await (await stage.guest(["terminal.session"])).openSession();
      void far.emit(EVERY_BYTE);
      far.exit(3);
      await trial.watch();
      await call("subscribe");
      ensureSame("the exit code", (await exit()).code, 3);
      ensureBytes("the output", output.peek(), EVERY_BYTE);
    },
  },
  {
    name: "reports a broken device as an error before the exit",
    async test(stage) {
      const { far, call, events, exit } = await (await stage.guest(["terminal.session"])).openSession();
      await call("subscribe");
      far.fail(new Error("The cable came out"));
      ensureSame("the exit code", (await exit()).code, null);
      const kinds = events.map(({ kind }) => kind);
      ensureSame("the events", kinds, ["error", "exit"]);
    },
  },
  {
    name: "applies writes and resizes in order, with every byte value",
    async test(stage, trial) {
      const { far, call } = await (await stage.guest(["terminal.session"])).openSession();
      const first = joined([EVERY_BYTE, counting(BULK)]);
      let writtenAtResize: number | undefined;
      far.onResize(() => {
        writtenAtResize = joined(far.writes).length;
      });
      const size = { cols: 100, rows: 30 };
      await Promise.all([call("write", { data: first }), call("resize", size), call("write", { data: EVERY_BYTE })]);
      const all = joined([first, EVERY_BYTE]);
      await trial.until("the input to reach the device", () => joined(far.writes).length >= all.length);
      ensureBytes("the input", joined(far.writes), all);
      ensureSame("the sizes", far.sizes, [size]);
      ensureSame("the bytes written before the resize", writtenAtResize, first.length);
      const largest = Math.max(...far.writes.map(({ length }) => length));
      ensure(largest <= MAX_CHUNK_BYTES, `the device was given ${largest} bytes at once`);
    },
  },
  {
    name: "slows the program for a stalled guest, which can still write and loses nothing",
    async test(stage, trial) {
      const session = await (await stage.guest(["terminal.session"])).openSession();
      const { far, call, output, exit } = session;
      const resumed = deferred();
      session.stall = resumed.promise;
      await call("subscribe");
      let isAcknowledged = false;
      void far.emit(counting(FLOOD)).then(() => {
        isAcknowledged = true;
      });
      far.exit();
      await trial.until("some output", () => output.length > 0);
      await trial.watch();
      ensure(!isAcknowledged, `the host took ${FLOOD} bytes from the device while the guest acknowledged none`);
      await call("write", { data: "\x03" });
      await trial.until("the input to reach the device", () => far.input === "\x03");
      resumed.resolve();
      await exit();
      ensureBytes("the output", output.peek(), counting(FLOOD));
    },
  },
  {
    name: "kills with SIGHUP, then SIGKILL, and refuses an unknown signal",
    async test(stage) {
      const { far, call, exit } = await (await stage.guest(["terminal.session"])).openSession();
      far.onSignal(() => {});
      await call("subscribe");
      await ensureRefused("a kill with an unknown signal", call("kill", { signal: "SIGNOTHING" }), "invalid");
      await call("kill");
      ensureSame("the signals", far.signals, ["SIGHUP", "SIGKILL"]);
      ensureSame("the exit's signal", (await exit()).signal, "SIGKILL");
      await stage.closed(far);
    },
  },
  {
    name: "holds each guest to its quota",
    async test(stage) {
      const guest = await stage.guest(["terminal.session"]);
      const { call } = await guest.openSession();
      for (let count = 1; count < quota; count++) await guest.openSession();
      await ensureRefused(`open number ${quota + 1}`, guest.openSession(), "busy");
      await (await stage.guest(["terminal.session"])).openSession();
      await call("subscribe");
      await call("kill");
      await guest.openSession();
    },
  },
  {
    name: "ends with its guest's connection, and other guests' go on",
    async test(stage, trial) {
      const guest = await stage.guest(["terminal.session"]);
      const { far } = await guest.openSession();
      const other = await (await stage.guest(["terminal.session"])).openSession();
      guest.peer.close();
      await stage.closed(far);
      await other.call("write", { data: "alive" });
      await trial.until("the other guest's input", () => other.far.input === "alive");
      ensureSame("the other guest's signals", other.far.signals, []);
    },
  },
  {
    name: "ends when the capability is revoked",
    needs: ["revoke"],
    async test(stage) {
      const guest = await stage.guest(["terminal.session"]);
      const { far } = await guest.openSession();
      await guest.revoke("terminal.session");
      await stage.closed(far);
      await ensureRefused("a later open", guest.openSession(), "denied");
    },
  },
  {
    name: "ends with its binding, and the next one opens on the new device",
    needs: ["bind"],
    async test(stage) {
      const guest = await stage.guest(["terminal.session"]);
      const { far, call, exit } = await guest.openSession();
      await call("subscribe");
      await guest.bind(createMockProvider());
      await exit();
      await stage.closed(far);
      await guest.openSession();
    },
  },
  {
    name: "is out of another guest's reach",
    async test(stage, trial) {
      const { sessionId, far, call, output } = await (await stage.guest(["terminal.session"])).openSession();
      const other = await stage.guest(["terminal.session"]);
      const operations = { write: { data: "x" }, resize: { cols: 9, rows: 9 }, subscribe: {}, kill: {} };
      for (const [name, fields] of Object.entries(operations)) {
        await ensureRefused(`another guest's ${name}`, other.operate(name, { sessionId, ...fields }), "closed");
      }
      await call("subscribe");
      void far.emit("private");
      await trial.until("the owner's output", () => output.length > 0);
      await trial.watch();
      ensureSame("the number of events that the other guest heard", other.heard.length, 0);
      ensureSame("the input, sizes and signals", [far.input, far.sizes, far.signals], ["", [], []]);
    },
  },
];
