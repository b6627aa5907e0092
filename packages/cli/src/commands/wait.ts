import { constants } from "node:os";
import { Option } from "@commander-js/extra-typings";
import { MAX_WAIT_MS, WAIT_TIMEOUT_MS } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import type { WaitCondition } from "@pstdio/sdk/terminal";
import { repeated, timeoutOption, wholeNumber } from "../arguments.ts";
import { EXIT, sessionCommand, UsageError } from "../command.ts";
import { print, printJson } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

export const waitCommand = sessionCommand("wait", "Wait for text, quiet, input, a menu or the exit")
  .option("--text <text>", "Until this is on the screen", repeated)
  .option("--regex <pattern>", "Until this matches the screen; ^ and $ match at each line", repeated)
  .option("--gone <text>", "Until this is no longer on the screen", repeated)
  .option("--output <text>", "Until this is anywhere in the output, even if it has scrolled away", repeated)
  .option("--quiet-ms <number>", "Until the screen has stayed the same for this long", wholeNumber(0, MAX_WAIT_MS))
  .option("--input", "Until the program is waiting for input")
  .option("--prompt", "Until a menu is waiting for an answer")
  .option("--exit", "Until the program has exited; prints its exit code")
  .addOption(new Option("--exit-code", "Like --exit, and exit with the program's code").implies({ exit: true }))
  .addOption(timeoutOption(WAIT_TIMEOUT_MS))
  .option("--json", "Print the screen as JSON, with exitCode after --exit")
  .action(async (id, { text = [], regex = [], gone = [], output = [], quietMs, input, prompt, exit, ...options }) => {
    const [condition, ...others] = [
      ...text.map((text) => ({ text })),
      ...regex.map((source) => ({ text: patternOf(source) })),
      ...gone.map((gone) => ({ gone })),
      ...output.map((output) => ({ output })),
      quietMs !== undefined && { quietMs },
      input && { input },
      prompt && { prompt },
      exit && { exit },
    ].filter(Boolean) satisfies (WaitCondition | false | undefined)[];
    if (!condition || others.length > 0) {
      const names = "--text, --regex, --gone, --output, --quiet-ms, --input, --prompt, --exit";
      throw new UsageError(`exactly one condition is needed: ${names}`);
    }

    await withTerminal(options, async (terminal) => {
      const handle = await findSession(terminal, id);
      const screen = await handle.waitFor(condition, { timeoutMs: options.timeoutMs });
      if (!exit) return options.json ? printJson(screen) : undefined;
      // A session that was lost has no exit code, and must not pass for one that was killed.
      const [exitCode, signal] = await new Promise<[number | null, string | null]>((resolve, reject) => {
        handle.onError(reject);
        handle.onExit((...ending) => resolve(ending));
      });
      if (options.exitCode) process.exitCode = exitCode ?? codeOfSignal(signal);
      return options.json ? printJson({ ...screen, exitCode }) : print(`${exitCode ?? "killed"}\n`);
    });
  });

/** The code that a shell gives to a program which a signal has ended. */
function codeOfSignal(signal: string | null): number {
  const number = constants.signals[signal as NodeJS.Signals];
  return number ? 128 + number : EXIT.failed;
}

function patternOf(source: string): RegExp {
  try {
    return new RegExp(source, "m");
  } catch (error) {
    throw new UsageError(`--regex: ${messageOf(error)}`);
  }
}
