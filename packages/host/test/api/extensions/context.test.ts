import { KILL_GRACE_MS, OPEN_TIMEOUT_MS, OUTPUT_WINDOW_BYTES, UNCLAIMED_OUTPUT_BYTES } from "@pstdio/contract";
import { createHost } from "@pstdio/host";
import { createMockHost } from "@pstdio/host-mock";
import { afterEach, expect, test, vi } from "vitest";

const size = { cols: 80, rows: 24 };

async function collect(handle) {
  const events = [];
  for await (const event of handle.events()) events.push(event);
  return events;
}

/** A host whose one open is answered by the test. */
function slowDevice(options) {
  const device = { log: [] };
  const channel = {
    write: async (bytes) => device.log.push(Buffer.from(bytes).toString()),
    resize: async (cols) => device.log.push(cols),
    close: async () => device.log.push("close"),
  };
  const open = (_, output, signal) =>
    new Promise((resolve, reject) => Object.assign(device, { output, signal, reject, answer: () => resolve(channel) }));
  return { device, host: createHost({ provider: { capabilities: ["terminal", "programs"], open }, ...options }) };
}

afterEach(() => vi.useRealTimers());

test("ctx.terminal exists only if the provider can run programs", async () => {
  const host = createHost({ provider: { capabilities: ["terminal"], open() {} } });
  expect(await host.invoke((ctx) => "terminal" in ctx)).toBe(false);
});

test("input given before the program has started is kept in order, and after the end it does nothing", async () => {
  const { host, device } = slowDevice();
  await host.invoke(async ({ terminal }) => {
    const handle = terminal.openSession(size);
    const reused = Uint8Array.of(98);
    handle.write("a");
    handle.resize(100, 30);
    handle.write(reused);
    reused[0] = 0;
    device.answer();
    await expect.poll(() => device.log).toEqual(["a", 100, "b"]);
    device.output.end({ code: 0, signal: null });
    handle.write("c");
    handle.resize(0, 0);
    expect((await collect(handle)).map(({ kind }) => kind)).toEqual(["title", "exit"]);
    expect(() => handle.events()).toThrow(/only once/);
  });
  expect(device.log).toEqual(["a", 100, "b", "close"]);
});

test("a program that cannot start gives an error and an exit, and the log keeps no detail", async () => {
  const lines = [];
  const log = (line) => lines.push(line);
  const { host, device } = slowDevice({ logger: { info: log, warn: log, error: log } });
  await host.invoke(async ({ terminal }) => {
    const handle = terminal.openSession({ command: ["secret"], ...size });
    device.reject(new Error("No such program: secret"));
    expect(await collect(handle)).toEqual([
      { kind: "error", message: "No such program: secret" },
      { kind: "exit", code: null, signal: null },
    ]);
    expect(lines).toEqual([`Session ${handle.id} failed`]);
  });
});

test("an open that is never answered times out, and a channel that comes late is closed", async () => {
  vi.useFakeTimers();
  const { host, device } = slowDevice();
  await host.invoke(async ({ terminal }) => {
    const events = collect(terminal.openSession(size));
    await vi.advanceTimersByTimeAsync(OPEN_TIMEOUT_MS);
    expect((await events)[0].message).toMatch(/did not open within/);
    expect(device.signal.aborted).toBe(true);
    device.answer();
  });
  expect(device.log).toEqual(["close"]);
});

test("with no consumer the program runs on, and a late consumer is told what it missed", async () => {
  const mock = createMockHost();
  await mock.invoke(async ({ terminal }) => {
    const handle = terminal.openSession(size);
    await mock.channels[0].emit(new Uint8Array(UNCLAIMED_OUTPUT_BYTES + 10));
    mock.channels[0].exit(3);
    const events = await collect(handle);
    expect(events[1]).toEqual({ kind: "error", message: expect.stringMatching(/^10 bytes/) });
    expect(Buffer.concat(events.flatMap(({ chunk }) => chunk ?? [])).length).toBe(UNCLAIMED_OUTPUT_BYTES);
    expect(events.at(-1)).toEqual({ kind: "exit", code: 3, signal: null });
  });
});

test("a slow consumer slows the program, and one that leaves frees it", async () => {
  const mock = createMockHost();
  await mock.invoke(async ({ terminal }) => {
    const events = terminal.openSession(size).events()[Symbol.asyncIterator]();
    const emitted = vi.fn();
    const done = mock.channels[0].emit(new Uint8Array(2 * OUTPUT_WINDOW_BYTES)).then(emitted);
    await events.next();
    await new Promise(setImmediate);
    expect(emitted).not.toHaveBeenCalled();
    await events.return();
    await done;
  });
});

test.each(["returns", "throws"])(
  "when the command %s its sessions are killed, and it can open no more",
  async (how) => {
    const mock = createMockHost();
    let api;
    const outcome = await mock
      .invoke(({ terminal }) => {
        api = terminal;
        terminal.openSession(size);
        return new Promise(setImmediate).then(() => (how === "throws" ? Promise.reject(how) : how));
      })
      .catch((thrown) => thrown);
    expect(outcome).toBe(how);
    expect(mock.channels[0]).toMatchObject({ closed: true, signals: ["SIGHUP", "SIGKILL"] });
    expect(() => api.openSession(size)).toThrow(/invocation is over/);
    expect(mock.activity()).toEqual([]);
  },
);

test("a program that catches the signal gets SIGKILL after the grace", async () => {
  const mock = createMockHost({ clock: "manual" });
  mock.program("stubborn", (channel) => channel.onSignal(() => {}));
  await mock.invoke(async ({ terminal }) => {
    const handle = terminal.openSession({ command: ["stubborn"], ...size });
    await mock.advance(0);
    expect(mock.activity()).toEqual([{ id: handle.id, label: "stubborn" }]);
    await expect(handle.kill("SIGNOPE")).rejects.toMatchObject({ code: "invalid" });
    const killed = handle.kill("SIGTERM");
    await mock.advance(KILL_GRACE_MS - 1);
    expect(mock.channels[0].signals).toEqual(["SIGTERM"]);
    await mock.advance(1);
    await killed;
    expect((await collect(handle)).at(-1)).toEqual({ kind: "exit", code: null, signal: "SIGKILL" });
  });
});

test("a host names a bad grant or limit", () => {
  expect(() => createMockHost().connect({ appId: "a", capabilities: ["termnal"] })).toThrow(
    /capabilities.0 must be one of/,
  );
  expect(() => createMockHost({ limits: { bridgeSessions: 0 } })).toThrow(/limits.bridgeSessions must be an integer/);
  expect(() => createMockHost({ limits: { sesions: 1 } })).toThrow(/limits.sesions is not one of/);
});
