import { expect, test } from "vitest";
import { decide, wantedInput } from "../../../src/driver/decide.ts";

const nothing = { kernel: {}, quietMs: 1000, sinceEnterMs: 1000, hasDrawnSinceEnter: true };
const kernel = (reading, more) => ({ kernel: { reading, isRunning: false, ...more } });
const report = (state, isStale = false, kind) => ({ report: { status: { state, kind }, isStale } });
const [blocked, listening, asleep] = [kernel("blocked"), kernel("listening"), kernel("no")];
const agent = (facts) => ({ agent: facts });
const atPrompt = { isAtMarkedPrompt: true };
const youngChild = kernel("listening", { childAgeMs: 900 });

// biome-ignore format: one line for each case
test.for([
  ["no evidence", [], "unsupported", undefined],
  ["unread input, against all the rest", [{ hasOwnInput: true }, report("idle"), atPrompt, blocked], false, "ownInput"],
  ["a report of work, against a still prompt", [report("working"), listening, { shape: "prompt" }], false, "report"],
  ["an agent that is starting, with nothing on its screen", [agent({ isStarting: true }), kernel("blocked", { hasTimeout: true })], false, "agent"],
  ["the same, with a box but not yet the report that it should send", [agent({ isStarting: true, reportsStatus: true }), listening, { shape: "field" }], false, "agent"],
  ["the same, long after", [agent({ isStarting: true, reportsStatus: true }), listening, { shape: "field", quietMs: 10_000 }], true, "shape"],
  ["one that sends no reports, with a new box", [agent({ isStarting: true, shapeAgeMs: 1000 }), listening, { shape: "field" }], false, "agent"],
  ["the same, with a new dialog", [agent({ isStarting: true, shapeAgeMs: 1000 }), listening, { shape: "menu" }], false, "agent"],
  ["the same, with a box that has stayed", [agent({ isStarting: true, shapeAgeMs: 1500 }), listening, { shape: "field" }], true, "shape"],
  ["an agent whose hint is yet to come", [agent({ busyWhen: ["esc"] }), listening, { shape: "field" }], false, "agent"],
  ["an agent whose hint has gone, against a new child", [agent({ busyWhen: ["esc"], hasWorked: true }), youngChild, { shape: "field" }], true, "agent"],
  ["a report of work with no probe", [report("working"), { shape: "prompt" }], false, "report"],
  ["a report of work, from a REPL at its prompt", [report("working"), blocked], true, "kernel"],
  ["a report of work, from a reader with a timeout", [report("working"), kernel("blocked", { hasTimeout: true })], false, "report"],
  ["a report of work, left over at a later prompt", [report("working", true), listening, { shape: "prompt", sinceEnterMs: 5000 }], true, "shape"],
  ["a report of work at a marked prompt", [report("working"), atPrompt], true, "marks"],
  ["a report of an end, against a hint and a child", [report("done"), { showsHint: true, quietMs: 0 }, youngChild], true, "report"],
  ["a report of a question", [report("blocked")], true, "report"],
  ["a report of an error", [report("error")], true, "report"],
  ["a report of an end while nobody reads", [report("done"), asleep], false, "kernel"],
  ["an end from before the Enter", [report("done", true), listening, { shape: "field" }], false, "report"],
  ["the same, long after", [report("done", true), listening, { shape: "field", sinceEnterMs: 5000 }], true, "shape"],
  ["the same, with a new menu", [report("idle", true), listening, { shape: "menu" }], true, "shape"],
  ["the same, in a REPL at its prompt", [report("idle", true), blocked], true, "kernel"],
  ["a marked prompt with a helper at work", [atPrompt, kernel("blocked", { isRunning: true }), { quietMs: 0 }], true, "marks"],
  ["a marked prompt, against a hint", [atPrompt, { showsHint: true }], true, "marks"],
  ["a marked prompt that is not yet drawn", [atPrompt, asleep], false, "kernel"],
  ["a hint, against the kernel", [{ showsHint: true }, blocked], false, "hint"],
  ["a blocked reader, at once", [blocked, { quietMs: 0 }], true, "kernel"],
  ["a prompt that nobody reads", [asleep, { shape: "prompt" }], false, "kernel"],
  ["a reader beside a running process", [kernel("blocked", { isRunning: true })], false, "kernel"],
  ["a reader with a timeout that has just drawn", [kernel("blocked", { hasTimeout: true }), { quietMs: 100 }], false, "kernel"],
  ["a reader with a timeout that is still", [kernel("blocked", { hasTimeout: true })], true, "kernel"],
  ["an event loop with no shape", [listening], "unsupported", undefined],
  ["an event loop that is drawing", [listening, { shape: "field", quietMs: 100 }], false, "kernel"],
  ["an event loop with a still box", [listening, { shape: "field" }], true, "shape"],
  ["a box, and a child of this turn", [youngChild, { shape: "field" }], false, "kernel"],
  ["a new prompt, and a child of this turn", [youngChild, { shape: "prompt" }], true, "shape"],
  ["a box, and a child of an earlier turn", [youngChild, { shape: "field", sinceEnterMs: 500 }], true, "shape"],
  ["a box, and a child from the start", [youngChild, { shape: "field", sinceEnterMs: undefined }], true, "shape"],
  ["a new prompt with no probe", [{ shape: "prompt" }], true, "shape"],
  ["the same, before it is still", [{ shape: "prompt", quietMs: 100 }], "unsupported", undefined],
  ["a prompt from before the Enter", [{ shape: "prompt", hasDrawnSinceEnter: false }], "unsupported", undefined],
  ["a box with no probe", [{ shape: "field" }], "unsupported", undefined],
  ["the same, still for long", [{ shape: "field", quietMs: 2000 }], true, "shape"],
  ["a password prompt of another user's", [{ shape: "field", kernel: { isCanonical: true, echoes: false } }], true, "shape"],
])("%s", ([, parts, waiting, source]) => {
  expect(decide(Object.assign({}, nothing, ...parts))).toEqual({ waiting, source });
});

test.for([
  [{ kernel: { isCanonical: true, echoes: false }, shape: "field" }, "secret"],
  [{ kernel: { isCanonical: false, echoes: false }, shape: "prompt" }, "text"],
  [{ kernel: { isCanonical: true, echoes: true } }, "text"],
  [{ shape: "menu" }, "choice"],
  [report("blocked", false, "permission"), "choice"],
  [atPrompt, "text"],
  [blocked, undefined],
])("%j wants %s", ([evidence, wants]) => {
  expect(wantedInput({ ...nothing, ...evidence })).toBe(wants);
});
