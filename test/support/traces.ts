// Records the events that the driver's state machine sees, and replays them with no program and no real time.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { endOfCommand, endOfTurn, sessionState } from "../../packages/host/src/driver/conditions.ts";
import { hintsOf } from "../../packages/host/src/driver/profile.ts";
import { initialState, step } from "../../packages/host/src/driver/step.ts";
import { instantEmulator } from "./instant-emulator.ts";

export const TRACES = join(import.meta.dirname, "../../packages/host/test/driver/traces");

/** Gives `recordTrace` for a host's seams, and the traces that it has recorded, one for each session. */
export function traceRecorder() {
  const traces = [];
  function recordTrace(_id, setup, { cols, rows }) {
    const [events, startedAt] = [[], performance.now()];
    traces.push({ setup, cols, rows, events });
    // Summaries are left out and made again by each replay, so that a trace also tests how the screen is read.
    return ({ at, bytes, summary, ...event }) =>
      events.push({ at: Math.round((at - startedAt) * 10) / 10, ...event, text: bytes && String(Buffer.from(bytes)) });
  }
  return { traces, recordTrace };
}

/** Writes a trace, and beside it the decisions that it gives today. Correct those by hand if they are wrong. */
export function saveTrace(name, trace, folder = TRACES) {
  const decisions = decisionsOf(trace.setup, eventsOf(trace)).flatMap(({ decision }) => decision ?? []);
  // No wait was under way for long enough to be decided, so there is nothing to replay.
  if (decisions.length === 0) return;
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.trace.gz`, gzipSync(JSON.stringify(trace), { level: 9 }));
  const lines = decisions.map((decision) => `${JSON.stringify(decision)}\n`);
  writeFileSync(`${path}.jsonl`, lines.join(""));
}

export function loadTrace(name) {
  const path = join(TRACES, name);
  const lines = readFileSync(`${path}.jsonl`, "utf8").split(/\r?\n/).filter(Boolean);
  return {
    ...JSON.parse(gunzipSync(readFileSync(`${path}.trace.gz`))),
    expected: lines.map((line) => JSON.parse(line)),
  };
}

/** A trace's events, with each summary made by drawing the output up to its offset. */
export function eventsOf({ setup, cols, rows, events }) {
  let state = initialState(0, setup);
  const emulator = instantEmulator(cols, rows);
  emulator.expectHints(hintsOf(setup, state.program.profile));
  const undrawn = [];
  const complete = events.map(({ text, ...event }) => {
    if (event.type === "screen") {
      while (undrawn[0]?.seq <= event.seq) undrawn.shift().act();
      event.summary = emulator.summary();
    }
    const before = state;
    state = step(state, event, setup);
    const { enter, program, output } = state;
    const later = (act) => undrawn.push({ seq: output.seq, act });
    if (event.type === "output") later(() => emulator.write(Buffer.from(text)));
    if (event.type === "resize") later(() => emulator.resize(event.cols, event.rows));
    if (enter !== before.enter) later(() => emulator.noteInput("enter"));
    if (program.profile !== before.program.profile) later(() => emulator.expectHints(hintsOf(setup, program.profile)));
    return event;
  });
  emulator.dispose();
  return complete;
}

/**
 * The first moment after the start, and after each Enter, at which a wait would have ended. Where the next turn
 * began first, that moment stands in for it, with no `decision`.
 */
export function decisionsOf(setup, events) {
  let state = initialState(0, setup);
  let wait = { began: 0, number: 0 };
  let enters = 0;
  const decisions = [];
  for (const event of events) {
    const before = state;
    state = step(state, event, setup);
    if (state.enter !== before.enter) wait = { began: event.at, number: ++enters };
    if (wait && event.type === "turn" && state.screen) {
      decisions.push({ number: wait.number, seq: state.screen.seq, text: state.screen.summary.text });
      wait = undefined;
    }
    if (!wait || state.verdict === before.verdict) continue;
    const { turn, verdict, screen } = state;
    const reason =
      turn?.kind === "run" ? endOfCommand(state) && "mark" : endOfTurn(state, wait.began, turn ? "turn" : "input");
    if (!reason) continue;
    const { text } = verdict.summary;
    const lines = text.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line));
    const shows = lines.slice(-5).map((line) =>
      line
        .replace(/[\s─]+/g, " ")
        .trim()
        .slice(0, 60),
    );
    const { waiting, wants } = sessionState(state);
    const decision = { input: turn?.input.slice(0, 60), reason, waiting, wants, options: verdict.menu?.options, shows };
    decisions.push({ number: wait.number, seq: screen.seq, text, decision: JSON.parse(JSON.stringify(decision)) });
    wait = undefined;
  }
  return decisions;
}
