import * as z from "zod/mini";
import { MAX_READ_CHARS, MAX_SCROLL_LINES, MAX_WAIT_MS } from "../limits.ts";
import { always, methodsFor, nothing } from "./declaration.ts";
import { bytes, cols, exactly, exit, flag, id, input, integer, object, oneOf, rows, signal } from "./fields.ts";
import {
  episode,
  execRecord,
  explanation,
  modes,
  prompt,
  screen,
  seam,
  sessionInfo,
  sessionState,
  timelineEntry,
  waitResult,
} from "./results.ts";
import { isCancel, uploadedPath, uploadStep } from "./uploads.ts";

const method = methodsFor("terminal", "operator");

/** The params of a method that acts on the session which `id` names. */
function onSession<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  return exactly({ id, ...shape });
}

const since = z.optional(integer(0));
/** Input too large for one message is sent ahead with `terminal.stage`, and `staged` gives its length. */
const stagedInput = { data: input, staged: z.optional(integer(0)) };

/** The methods that act on one driven session. A host passes them on to the keeper, if that has the session. */
export const sessionMethods = {
  "terminal.stage": method("input", { params: onSession({ data: bytes, offset: integer(0) }), result: nothing }),
  "terminal.write": method("input", {
    params: onSession({ ...stagedInput, person: z.optional(flag) }),
    result: nothing,
  }),
  "terminal.paste": method("input", { params: onSession(stagedInput), result: flag }),
  "terminal.type": method("input", { params: onSession(stagedInput), result: nothing }),
  "terminal.key": method("input", {
    params: onSession({ name: z.string({ error: "must be a string" }), person: z.optional(flag) }),
    result: nothing,
  }),
  "terminal.mouse": method("input", {
    // With `lines` it is a scroll, and otherwise a click. The default place is the middle of the screen.
    params: onSession({
      x: z.optional(integer(0)),
      y: z.optional(integer(0)),
      button: z.optional(oneOf(["left", "middle", "right"])),
      count: z.optional(integer(1, 3)),
      lines: z.optional(integer(-MAX_SCROLL_LINES, MAX_SCROLL_LINES)),
    }),
    result: nothing,
  }),
  "terminal.submit": method("input", {
    params: onSession({
      ...stagedInput,
      atPrompt: z.optional(flag),
      force: z.optional(flag),
      interactive: z.optional(flag),
    }),
    result: object({ turn: z.int() }),
  }),
  "terminal.answer": method("input", {
    params: onSession({
      index: z.optional(integer(0)),
      option: z.optional(z.string()),
      options: z.optional(z.array(z.string())),
    }),
    result: z.nullable(z.union([z.string(), z.array(z.string())])),
  }),
  "terminal.upload": method("input", {
    params: onSession({ step: uploadStep }),
    result: object({ path: z.optional(uploadedPath) }),
    // Nobody approves a file, so it is for a guest that could open a shell unasked and write the file there.
    alsoNeeds: (params) => (isCancel(params) ? [] : (["terminal.session", "operator"] as const)),
    neverBusy: isCancel,
  }),
  "terminal.adopt": method("input", { params: onSession({}), result: nothing }),
  "terminal.options": method("input", {
    params: onSession({ scroll: flag }),
    result: z.nullable(z.array(z.string())),
  }),

  "terminal.resize": method("manages", {
    params: onSession({ cols, rows, person: z.optional(flag), view: z.optional(id) }),
    result: nothing,
  }),
  "terminal.clear": method("manages", { params: onSession({}), result: nothing }),
  "terminal.kill": method("manages", {
    params: onSession({ signal: z.optional(signal), graceMs: z.optional(integer(0, MAX_WAIT_MS)) }),
    result: nothing,
    neverBusy: always,
  }),
  "terminal.signal": method("input", { params: onSession({ signal }), result: nothing }),

  "terminal.settled": method("reads", { params: onSession({}), result: nothing }),
  "terminal.read": method("reads", {
    params: onSession({ since, maxChars: z.optional(integer(1, MAX_READ_CHARS)) }),
    result: object({
      text: z.string(),
      seq: z.int(),
      truncated: z.optional(flag),
      gap: z.optional(object({ from: z.int(), to: z.int() })),
    }),
  }),
  "terminal.output": method("reads", { params: onSession({}), result: z.string() }),
  "terminal.screen": method("reads", {
    params: onSession({ scrollback: z.optional(flag), styles: z.optional(flag), at: since }),
    result: screen,
  }),
  "terminal.modes": method("reads", { params: onSession({}), result: modes }),
  "terminal.prompt": method("reads", { params: onSession({}), result: z.nullable(prompt) }),
  "terminal.explain": method("reads", { params: onSession({}), result: explanation }),
  "terminal.lastEpisode": method("reads", { params: onSession({}), result: z.nullable(episode) }),
  "terminal.wait": method("reads", {
    params: onSession({
      for: oneOf(["change", "quiet", "input", "prompt", "exit", "turn", "command"]),
      after: z.optional(integer(0)),
      quietMs: z.optional(integer(0, MAX_WAIT_MS)),
      turn: z.optional(integer(0)),
    }),
    result: waitResult,
    // A wait for a turn collects its result, and may page through an agent's reply with keys.
    deniesWatcher: (params) => Object(params).turn !== undefined,
  }),
  "terminal.state": method("reads", {
    params: onSession({ unless: z.optional(sessionState) }),
    result: z.nullable(sessionState),
    listens: (params) => Object(params).unless !== undefined,
  }),
  "terminal.exit": method("reads", { params: onSession({}), result: exit, listens: always }),
  "terminal.follow": method("reads", { params: onSession({ stream: id, since }), result: nothing, listens: always }),
  "terminal.view": method("reads", { params: onSession({ stream: id }), result: nothing, listens: always }),
  "terminal.scrollback": method("reads", {
    params: onSession({ stream: id, lines: integer(1), ...seam }),
    result: nothing,
  }),
  "terminal.episodes": method("reads", {
    params: onSession({ after: z.optional(integer(0)) }),
    result: object({ episodes: z.array(episode), total: integer(0), ended: z.boolean() }),
    listens: always,
  }),
};

/** The methods that list, read and remove sessions, whether they are live or only stored. */
export const storedMethods = {
  "terminal.list": method("reads", {
    params: exactly({ skip: z.optional(integer(0)) }),
    result: object({ sessions: z.array(sessionInfo), more: flag }),
  }),
  "terminal.changes": method("reads", {
    params: exactly({ watch: id }),
    result: object({ isFirst: flag, sessions: z.array(sessionInfo), removed: z.array(id), more: flag }),
  }),
  "terminal.live": method("reads", { params: exactly({}), result: z.array(id) }),
  "terminal.folders": method("reads", { params: exactly({}), result: z.array(object({ id, cwd: z.string() })) }),
  "terminal.describe": method("reads", {
    params: onSession({}),
    result: z.nullable(object({ ...sessionInfo.shape, end: z.int() })),
  }),
  "terminal.history": method("reads", {
    params: onSession({ since: integer(0), withTimes: z.optional(flag) }),
    // An entry is [time, length] for output, and [time, cols, rows] for a size.
    result: z.nullable(object({ start: z.int(), data: bytes, entries: z.optional(z.array(z.array(z.number()))) })),
  }),
  "terminal.timeline": method("reads", {
    params: onSession({ since }),
    result: z.nullable(
      object({ entries: z.array(timelineEntry), next: z.optional(integer(0)), truncated: z.optional(z.literal(true)) }),
    ),
  }),
  "terminal.execHistory": method("reads", {
    params: exactly({ after: z.optional(id) }),
    result: object({ records: z.array(execRecord), next: z.optional(id) }),
    // A watcher may see only what sessions show. These records would reveal other commands, and the user's refusals.
    deniesWatcher: always,
  }),
  // It ends the app's temporary shells that no other connected guest has used.
  "terminal.abandon": method("manages", { params: exactly({}), result: nothing, neverBusy: always }),
  "terminal.remove": method("manages", { params: onSession({}), result: nothing, neverBusy: always }),
};
