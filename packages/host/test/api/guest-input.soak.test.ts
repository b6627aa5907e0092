import { once } from "node:events";
import { PassThrough } from "node:stream";
import { encode } from "@msgpack/msgpack";
import { hostMethods, parse } from "@pstdio/contract/schemas";
import { createMockHost } from "@pstdio/host-mock";
import { createPeer } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cutAt, cuts, junk, mutated, nearly } from "../../../../test/support/junk.ts";
import { scale } from "../../../../test/support/system.ts";
import { dial, start } from "../../../host-node/test/server/client.ts";

const runs = (small, full) => ({ seed: 1, numRuns: scale(small, full) });
const turn = () => new Promise(setImmediate);
/** What the engine says of a fault in our own code. */
const INTERNAL = /Cannot (read|convert|destructure|use)|is not (a function|iterable|defined)|call stack|out(side| of) /;

const message = fc.oneof(
  fc.record({ jsonrpc: fc.constant("2.0"), id: fc.nat(), method: fc.constant("echo"), params: junk }),
  fc.record({ jsonrpc: fc.constant("2.0"), id: fc.nat(3), result: junk }),
  fc.record({
    jsonrpc: fc.constant("2.0"),
    id: fc.nat(3),
    error: fc.record({ code: junk, message: junk, data: junk }),
  }),
  fc.record({
    jsonrpc: fc.constant("2.0"),
    method: fc.constantFrom("$/cancelRequest", "$/restart", "$/hello", "$/credit/a", "$/stream/a"),
    params: junk,
  }),
);
const bodies = { msgpack: (value) => encode(value), json: (value) => Buffer.from(`${JSON.stringify(value)}`) };
const frames = {
  msgpack: (body) => Buffer.concat([Buffer.from(Uint32Array.of(body.length).buffer).reverse(), body]),
  json: (body) => Buffer.concat([body, Buffer.from("\n")]),
};

test.each(["msgpack", "json"])("any %s bytes give messages or a reason, wherever they are cut", async (codec) => {
  const body = fc.oneof(message, nearly(message)).map(bodies[codec]);
  const frame = fc.oneof(
    { weight: 4, arbitrary: body.map(frames[codec]) },
    mutated(body).map(frames[codec]),
    mutated(body.map(frames[codec])),
    fc.uint8Array().map(frames[codec]),
  );
  async function feed(chunks) {
    const input = new PassThrough();
    const peer = createPeer(streamTransport({ input, output: new PassThrough().resume(), codec }));
    const heard = [];
    peer.handle("echo", (params) => heard.push(params) && params);
    const asked = peer.call("question").then(
      () => "ok",
      ({ code }) => code,
    );
    for (const chunk of chunks) input.write(chunk);
    input.end();
    const { code, message } = await peer.closed;
    return { heard, asked: await asked, code, message };
  }
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(frame, { maxLength: 5 }), cuts, async (parts, places) => {
    const bytes = Buffer.concat(parts);
    const whole = await feed([bytes]);
    expect(whole.code).toBe("closed");
    expect(whole.message).toMatch(/^The connection is closed$|^Bad message: ./);
    expect(whole.message).not.toMatch(INTERNAL);
    expect(await feed(cutAt(bytes, places))).toEqual(whole);
    seen.add(whole.heard.length > 0).add(whole.message.slice(0, 3));
  });
  await fc.assert(property, runs(150, 30_000));
  expect(seen).toEqual(new Set([true, false, "The", "Bad"]));
});

const side = fc.integer({ min: 2, max: 100 });
const word = fc.constantFrom("prog", "shell", "echo hi");
const env = fc.constant({ NAME: "value" });
const request = fc.record({ cols: side, rows: side, command: fc.tuple(word), cwd: fc.constant("/"), env });
const signal = fc.constantFrom("SIGINT", "SIGKILL", undefined);

test("any JSON socket ends in an exit or a stated refusal, and leaves nothing open", async () => {
  const mock = createMockHost();
  const server = await start(mock);
  const open = fc.record({ type: fc.constant("open"), request });
  const valid = fc.oneof(
    fc.record({ type: fc.constant("write"), data: fc.base64String() }),
    fc.record({ type: fc.constant("resize"), cols: side, rows: side }),
    fc.record({ type: fc.constant("kill"), signal }),
  );
  const any = fc.oneof(
    { weight: 5, arbitrary: fc.oneof(valid, valid, nearly(valid), nearly(open), junk).map(bodies.json) },
    mutated(fc.oneof(valid, open).map(bodies.json)),
  );
  const codes = new Set();
  const property = fc.asyncProperty(fc.array(any, { maxLength: 4 }), open, fc.nat(2), async (texts, opening, at) => {
    const socket = dial(server);
    const answers = [];
    socket.on("message", (data) => answers.push(JSON.parse(data)));
    await once(socket, "open");
    const all = [...texts.slice(0, at), bodies.json(opening), ...texts.slice(at), '{"type":"kill"}'];
    for (const text of all) socket.send(text, { binary: false });
    const [code] = await once(socket, "close");
    codes.add(code);
    expect([1000, 1007, 1008]).toContain(code);
    expect(answers.at(-1).type).toBe(code === 1000 ? "exit" : "error");
    expect(JSON.stringify(answers)).not.toMatch(INTERNAL);
  });
  await fc.assert(property, runs(30, 3000));
  expect([...codes]).toEqual(expect.arrayContaining([1000, 1008]));
  await expect.poll(() => mock.stillOpen()).toEqual([]);
});

/** A valid value for every field of every method, by the field's name. */
const fields = {
  ...{ cols: side, rows: side, request, signal, env, program: word, command: word, args: fc.array(word) },
  ...{ since: fc.nat(20), after: fc.nat(3), turn: fc.nat(2), index: fc.nat(2), skip: fc.nat(2), quietMs: fc.nat(5) },
  ...{
    scrollback: fc.boolean(),
    withTimes: fc.boolean(),
    approved: fc.boolean(),
    atPrompt: fc.boolean(),
    force: fc.boolean(),
    temporary: fc.boolean(),
    inMemory: fc.boolean(),
    watch: word,
    appId: word,
    word,
    interactive: fc.boolean(),
    offset: fc.nat(1),
    staged: fc.nat(1),
  },
  ...{ x: fc.nat(2), y: fc.nat(2), count: fc.constantFrom(1, 2), lines: fc.integer({ min: -2, max: 2 }) },
  ...{
    button: fc.constantFrom("left", "right"),
    maxChars: fc.constantFrom(1, 100),
    styles: fc.boolean(),
    at: fc.nat(20),
    option: word,
  },
  ...{ person: fc.boolean(), follow: fc.boolean(), scroll: fc.boolean(), graceMs: fc.nat(5), options: fc.array(word) },
  ...{ view: fc.constantFrom("a", "b"), height: fc.integer({ min: 1, max: 30 }), digest: fc.nat(2) },
  profile: fc.record({ name: word }),
  input: fc.constant({ start: Uint8Array.of(97), size: 1 }),
  step: fc.constantFrom(
    { kind: "begin", file: "f", name: "a", size: 1 },
    { kind: "data", file: "f", offset: 0, data: Uint8Array.of(97) },
    { kind: "cancel", file: "f" },
  ),
  stderr: fc.constant("separate"),
  cwd: fc.constant("/"),
  busyWhen: fc.array(word),
  ms: fc.nat(5),
  timeoutMs: fc.integer({ min: 1, max: 1000 }),
  data: fc.oneof(fc.uint8Array(), fc.uint8Array(), fc.constant(new Uint8Array(65_537)), fc.string({ unit: "binary" })),
  name: fc.constantFrom("enter", "up", "ctrl-c", "ctrl+c", "constructor"),
  stream: fc.constantFrom("a", "b"),
  version: fc.constant("0"),
  answer: fc.constantFrom("once", "always", "deny"),
  operation: fc.constantFrom("open", "write", "resize", "kill", "subscribe", "upload"),
  for: fc.constantFrom("change", "quiet", "input", "prompt", "exit", "turn", "command"),
  unless: fc.record({ busy: fc.boolean(), foregroundProcess: fc.constant(null), waiting: fc.boolean() }),
  ...{ id: fc.constant("live"), sessionId: fc.constant("live"), binding: fc.constant("live") },
};

/** Valid params for a method, by the fields of its schema. */
function paramsOf(method) {
  const { shape, options = [] } = hostMethods[method].params.def;
  const shapes = Object.assign({}, shape, ...options.map((option) => option.def.shape));
  const names = Object.keys(shapes);
  const requiredKeys = names.filter((name) => shapes[name].def.type !== "optional");
  return fc.record(Object.fromEntries(names.map((name) => [name, fields[name]])), {
    requiredKeys,
    noNullPrototype: true,
  });
}

test("every method answers junk and near misses as documented, and leaves nothing open", async () => {
  const methods = Object.keys(hostMethods);
  const call = fc.oneof(
    ...methods.map((method) => {
      const valid = paramsOf(method);
      return fc.tuple(fc.constant(method), fc.oneof(valid, valid, nearly(valid), nearly(valid), junk), fc.nat(9));
    }),
  );
  const succeeded = new Set();
  const calls = fc.array(call, { minLength: 20, maxLength: 60, size: "max" });
  const property = fc.asyncProperty(calls, fc.boolean(), async (steps, isBackground) => {
    const logged = [];
    const logger = { info() {}, warn() {}, error: (text) => logged.push(text) };
    const mock = createMockHost({ shell: true, clock: "manual", approver: () => "once", logger });
    mock.program("prog", (channel) => channel.onInput((text) => void channel.emit(text)));
    mock.program("echo", (channel) => channel.exit());
    const capabilities = ["system.console", "terminal.session", "terminal", "operator"];
    const grant = { appId: "app", capabilities: [...capabilities, ...(isBackground ? ["background"] : [])] };
    const { peer } = mock.connect(grant);
    const { binding } = await peer.call("environment.get");
    const { sessionId } = await peer.call("terminal.session", { operation: "open", request: { cols: 9, rows: 9 } });
    const ids = {
      console: (await peer.call("console.open", { binding })).id,
      terminal: (await peer.call("terminal.spawn", { program: "prog" })).id,
    };
    const faults = [];
    const answers = [];
    for (const [method, given, pace] of steps) {
      const live = Object.entries({ id: ids[method.split(".")[0]] ?? "a", sessionId, binding });
      const used = live.filter(([key]) => given?.[key] === "live");
      const params = used.length > 0 ? { ...given, ...Object.fromEntries(used) } : given;
      const cancel = new AbortController();
      const check = (result) => parse(hostMethods[method].result, result) !== undefined && succeeded.add(method);
      const refuse = (error) => {
        if (!/^(invalid|closed|busy|aborted|unavailable|timeout)$/.test(error.code) || INTERNAL.test(error.message))
          throw error;
      };
      const answer = peer.call(method, params, { signal: cancel.signal }).then(check, refuse);
      answers.push(answer.catch((error) => faults.push(`${method}: ${error.code}: ${error.message}`)));
      if (pace === 9) cancel.abort();
      if (pace < 6) await turn();
    }
    await turn();
    peer.close();
    await Promise.all(answers);
    // Driven sessions belong to the app, and all else goes with the guest.
    const next = mock.connect(grant).peer;
    const { sessions } = await next.call("terminal.list");
    const removed = Promise.all(sessions.map(({ id }) => next.call("terminal.remove", { id })));
    await expect
      .poll(() => mock.advance(1000).then(() => mock.stillOpen().length), { interval: 1, timeout: 2000 })
      .toBe(0);
    await removed;
    await turn();
    await mock.dispose();
    expect([...faults, ...logged]).toEqual([]);
    for (const channel of mock.channels) expect(channel.closeCalls).toBe(1);
  });
  await fc.assert(property, runs(20, 1000));
  expect(succeeded.size).toBeGreaterThan(methods.length * scale(0.7, 0.9));
});
