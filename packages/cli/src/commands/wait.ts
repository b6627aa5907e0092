import { MAX_WAIT_MS, WAIT_TIMEOUT_MS } from "@pstdio/contract";
import { screenText } from "@pstdio/contract/internal";
import { messageOf } from "@pstdio/rpc/internal";
import type { Screen, WaitCondition } from "@pstdio/sdk/terminal";
import { wholeNumber } from "../arguments.ts";
import { type Command, CommandError, EXIT, type Invocation, type Option, UsageError } from "../command.ts";
import { print, printJson } from "../print.ts";
import { withTerminal } from "../sessions/connect.ts";
import { endingOf } from "../sessions/ending.ts";
import { findId } from "../sessions/find.ts";

const conditions: Record<string, Option> = {
  text: { value: "text", help: "Until this is on the screen" },
  regex: { value: "pattern", help: "Until this matches the screen; ^ and $ match at each line" },
  "quiet-ms": { value: "number", help: "Until the screen has stayed the same for this long" },
  input: { help: "Until the program is waiting for input" },
  prompt: { help: "Until a menu is waiting for an answer" },
  exit: { help: "Until the program has exited; prints its exit code" },
};

export const waitCommand: Command = {
  operands: ["<id>"],
  options: {
    ...conditions,
    "timeout-ms": { value: "number", help: `Give up after this long (default: ${WAIT_TIMEOUT_MS})` },
    json: { help: "Print the screen as JSON, with exitCode after --exit" },
  },

  async run(invocation) {
    const condition = conditionOf(invocation);
    const timeoutMs = wholeNumber(invocation, "timeout-ms", 1, MAX_WAIT_MS);
    const isJson = invocation.switches.has("json");
    await withTerminal(invocation, async (terminal) => {
      const id = await findId(terminal, invocation.operands[0]);
      const handle = await terminal.reattachSession(id);
      const seen = await handle?.waitFor(condition, { timeoutMs });
      if ("exit" in condition) {
        const { screen, exitCode } = await endingOf(terminal, id);
        return isJson ? printJson({ ...screen, exitCode }) : print(`${exitCode ?? "killed"}\n`);
      }
      const screen = seen ?? lastScreenMeeting(condition, (await endingOf(terminal, id)).screen);
      if (isJson) await printJson(screen);
    });
  },
};

function conditionOf(invocation: Invocation): WaitCondition {
  const { lists, values, switches } = invocation;
  const names = Object.keys(conditions);
  if (names.flatMap((name) => lists[name] ?? (switches.has(name) ? [name] : [])).length !== 1) {
    throw new UsageError(`exactly one condition is needed: --${names.join(", --")}`);
  }
  const quietMs = wholeNumber(invocation, "quiet-ms", 0, MAX_WAIT_MS);
  if (quietMs !== undefined) return { quietMs };
  if (values.text) return { text: values.text };
  if (values.regex) return { text: patternOf(values.regex) };
  if (switches.has("input")) return { input: true };
  return switches.has("prompt") ? { prompt: true } : { exit: true };
}

function patternOf(source: string): RegExp {
  try {
    return new RegExp(source, "m");
  } catch (error) {
    throw new UsageError(`--regex: ${messageOf(error)}`);
  }
}

/** A script gets the same answer whether the program ended just before its wait or during it. */
function lastScreenMeeting(condition: WaitCondition, screen: Screen): Screen {
  const shown = screenText(screen);
  const wanted = "text" in condition ? condition.text : undefined;
  if ("quietMs" in condition || (typeof wanted === "string" ? shown.includes(wanted) : wanted?.test(shown)))
    return screen;
  throw new CommandError(EXIT.ended, `The program has exited. The screen shows:\n${shown.trimEnd()}`);
}
