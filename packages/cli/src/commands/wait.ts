import { MAX_WAIT_MS, WAIT_TIMEOUT_MS } from "@pstdio/contract";
import { messageOf } from "@pstdio/rpc/internal/errors";
import type { WaitCondition } from "@pstdio/sdk/terminal";
import { timeoutOf, timeoutOption, wholeNumber } from "../arguments.ts";
import { type Command, type Invocation, type Option, UsageError } from "../command.ts";
import { print, printJson } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

const conditions: Record<string, Option> = {
  text: { value: "text", help: "Until this is on the screen" },
  regex: { value: "pattern", help: "Until this matches the screen; ^ and $ match at each line" },
  gone: { value: "text", help: "Until this is no longer on the screen" },
  output: { value: "text", help: "Until this is anywhere in the output, even if it has scrolled away" },
  "quiet-ms": { value: "number", help: "Until the screen has stayed the same for this long" },
  input: { help: "Until the program is waiting for input" },
  prompt: { help: "Until a menu is waiting for an answer" },
  exit: { help: "Until the program has exited; prints its exit code" },
};

export const waitCommand: Command = {
  operands: ["<id>"],
  options: {
    ...conditions,
    "timeout-ms": timeoutOption(WAIT_TIMEOUT_MS),
    json: { help: "Print the screen as JSON, with exitCode after --exit" },
  },

  async run(invocation) {
    const condition = conditionOf(invocation);
    const timeoutMs = timeoutOf(invocation);
    const isJson = invocation.switches.has("json");
    await withTerminal(invocation, async (terminal) => {
      const handle = await findSession(terminal, invocation.operands[0]);
      const screen = await handle.waitFor(condition, { timeoutMs });
      if (!("exit" in condition)) return isJson ? printJson(screen) : undefined;
      // A session that was lost has no exit code, and must not pass for one that was killed.
      const exitCode = await new Promise((resolve, reject) => {
        handle.onError(reject);
        handle.onExit(resolve);
      });
      return isJson ? printJson({ ...screen, exitCode }) : print(`${exitCode ?? "killed"}\n`);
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
  if (values.gone) return { gone: values.gone };
  if (values.output) return { output: values.output };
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
