// The shapes that the methods of driven sessions give. `../driving.ts` documents their fields.
import * as z from "zod/mini";
import { cols, exit, flag, id, integer, object, oneOf, rows } from "./fields.ts";

const colour = z.optional(z.union([integer(0, 255), z.string()]));

const span = object({
  x: z.int(),
  text: z.string(),
  fg: colour,
  bg: colour,
  bold: z.optional(flag),
  dim: z.optional(flag),
  italic: z.optional(flag),
  underline: z.optional(flag),
  inverse: z.optional(flag),
});

export const screen = object({
  lines: z.array(z.string()),
  cursor: object({ x: z.int(), y: z.int() }),
  cols,
  rows,
  scrollback: z.optional(z.array(z.string())),
  spans: z.optional(z.array(z.array(span))),
  gap: z.optional(object({ from: z.int(), to: z.int() })),
});

export const modes = object({ bracketedPaste: flag, applicationCursorKeys: flag, alternateScreen: flag });

export const prompt = object({
  question: z.string(),
  options: z.array(z.string()),
  selected: z.nullable(z.int()),
  text: z.string(),
  checked: z.optional(z.array(z.int())),
  truncated: z.optional(flag),
});

export const episode = object({
  kind: oneOf(["repeated-token", "repeated-line", "gibberish"]),
  pattern: z.string(),
  count: integer(1),
});

const programStatus = object({
  state: oneOf(["idle", "working", "blocked", "done", "error"]),
  kind: z.optional(oneOf(["permission", "question", "auth"])),
  message: z.optional(z.string()),
  progress: z.optional(integer(0, 100)),
});

export const sessionState = object({
  busy: flag,
  foregroundProcess: z.nullable(z.string()),
  backgroundJob: z.optional(z.string()),
  hasNoJobs: z.optional(flag),
  waiting: z.union([flag, z.literal("unsupported")], { error: 'must be true, false or "unsupported"' }),
  wants: z.optional(oneOf(["text", "choice", "secret"])),
  waitsAt: z.optional(oneOf(["prompt", "question"])),
  status: z.optional(programStatus),
  notification: z.optional(object({ count: integer(1), title: z.optional(z.string()), body: z.string() })),
});

export const explanation = object({
  phase: oneOf(["starting", "working", "waiting", "unknown", "ended"]),
  evidence: z.nullable(oneOf(["ownInput", "report", "marks", "hint", "agent", "prompt", "kernel", "shape"])),
  profile: z.nullable(z.string()),
  text: z.string(),
});

export const waitResult = object({
  screen,
  unwrapped: z.optional(z.string()),
  seq: z.int(),
  scrolledRows: z.int(),
  exit: z.optional(exit),
  version: z.int(),
  hasEnded: flag,
  lost: z.optional(z.string()),
  evidence: z.optional(z.enum(["mark", "input", "quiet", "exit"])),
  turn: z.optional(
    object({
      text: z.string(),
      searchable: z.string(),
      mayRepeatInput: flag,
      answers: z.optional(z.int()),
      exitCode: z.optional(z.int()),
      truncated: z.optional(flag),
    }),
  ),
  prompt: z.optional(prompt),
  wants: sessionState.shape.wants,
  incomplete: z.optional(flag),
  command: z.optional(object({ output: z.string(), exitCode: z.int(), cwd: z.string(), truncated: z.optional(flag) })),
});

export const sessionInfo = object({
  id,
  name: z.optional(z.string()),
  command: z.string(),
  cwd: z.nullable(z.string()),
  appId: z.string(),
  createdAt: z.number(),
  lastActiveAt: z.number(),
  live: flag,
  elsewhere: z.optional(flag),
  inMemory: z.optional(flag),
  killed: z.optional(flag),
  exit: z.optional(exit),
});

/** The schema of a `TimelineEntry`. */
export const timelineEntry = object({
  kind: oneOf(["run", "submit", "input", "answer", "command", "resize", "signal", "approval"]),
  by: object({ appId: z.string(), person: flag, operator: z.optional(z.literal(true)) }),
  at: z.number(),
  seq: integer(0),
  text: z.optional(z.string()),
  exitCode: z.optional(z.int()),
  endSeq: z.optional(integer(0)),
});

/** The schema of an `ExecRecord`. */
export const execRecord = object({
  appId: z.string(),
  at: z.number(),
  command: z.string(),
  cwd: z.nullable(z.string()),
  outcome: oneOf(["started", "exited", "denied", "timed-out", "cancelled", "failed"]),
  exitCode: z.optional(z.int()),
});

const line = z.int();

/** The place above a snapshot where its older lines fit. */
export const seam = { at: integer(0), cols, rows, height: integer(1), digest: integer(0) };

/** The events in the streams of a session's output, by their kind, and how those streams end. */
export const outputStream = {
  events: {
    seek: object({ seq: integer(0) }),
    size: object({ cols, rows }),
    top: object({ keptRows: z.optional(integer(1)), seam: z.optional(object(seam)) }),
    older: object({ isWhole: flag, continues: flag }),
    reset: object({
      cols,
      rows,
      isAlone: flag,
      isLive: flag,
      isReadOnly: z.optional(flag),
      windowsBuild: z.optional(z.int()),
    }),
    mark: object({
      mark: z.union([
        object({ type: z.literal("start") }),
        object({ type: z.literal("end"), exitCode: z.int() }),
        object({ type: z.literal("folder"), cwd: z.string() }),
      ]),
    }),
    commands: object({
      cwd: z.optional(z.string()),
      prompt: z.optional(line),
      commands: z.array(
        object({
          cwd: z.optional(z.string()),
          typed: line,
          start: line,
          end: z.optional(object({ line, x: z.int(), exitCode: z.int() })),
        }),
      ),
    }),
  },
  end: z.nullable(exit),
};
