import { resolve } from "node:path";
import type { ExecResult } from "@pstdio/contract";
import type {
  CodingAgent,
  CodingAgentOptions,
  ExecOptions,
  ShellOptions,
  SpawnOptions,
  TerminalApi,
  TerminalHandle,
} from "@pstdio/sdk/terminal";
import { test as base, type RunnerTestCase, type TestAPI, type TestError } from "vitest";
import { localTerminal } from "../node-host.ts";
import { failureReport } from "./failure-report.ts";
import { openAssertions, screenSuffix } from "./matchers.ts";

/** The `terminal` of a test, which is a `localTerminal`. It denies no command, so nothing here resolves `null`. */
export interface TestTerminal extends TerminalApi {
  /** Runs a command line to its end, with no terminal. */
  exec(command: string, options?: ExecOptions): Promise<ExecResult>;
  /** Starts a program on a terminal, for the length of the test. */
  spawn(program: string, options?: SpawnOptions): Promise<TerminalHandle>;
  /** Starts the user's shell, for the length of the test. */
  spawnShell(options?: ShellOptions): Promise<TerminalHandle>;
  /** Starts a coding agent, for the length of the test. */
  spawnCodingAgent(agent: CodingAgent, options?: CodingAgentOptions): Promise<TerminalHandle>;
}

/** Enough to write a large recording and then wait out a program that ignores the hangup, whatever `hookTimeout` is. */
const FINISH_TIMEOUT_MS = 60_000;

/**
 * vitest's `test`, with a `terminal` whose programs are ended after the test. If the test fails in any way, its error
 * shows each program's last actions and screen, and names a recording in the folder `test-results`.
 *
 * @example
 * ```ts
 * test("multiplies", async ({ terminal, expect }) => {
 *   const calculator = await terminal.spawn("bc");
 *   await calculator.type("6 * 7\n");
 *   await expect(calculator).toShow("42");
 * });
 * ```
 */
export const test: TestAPI<{
  /** Starts programs for the length of this test. */
  terminal: TestTerminal;
}> = base.extend<{ terminal: TestTerminal }>({
  async terminal({ task, onTestFinished }, use) {
    const terminal = localTerminal();
    // A test that is retried keeps the errors of its earlier attempts.
    const earlierErrors = task.result?.errors?.length ?? 0;
    // This comes after the teardown of the fixtures and after the test's own hooks, so it sees their failures too.
    onTestFinished(async () => {
      try {
        await explainFailure(terminal, task, task.result?.errors?.slice(earlierErrors) ?? []);
      } finally {
        await terminal.dispose();
      }
    }, FINISH_TIMEOUT_MS);
    await use(terminal as TestTerminal);
  },
});

/** Adds what the programs were doing to the last of a test's `errors`. An assertion that is still open is a failure. */
async function explainFailure(
  terminal: TerminalApi,
  task: Readonly<RunnerTestCase>,
  errors: TestError[],
): Promise<void> {
  const everyOpen = [...openAssertions];
  const sessions = await terminal.listSessions();
  const open = everyOpen.filter(({ sessionId }) => sessions.some(({ id }) => id === sessionId));
  const error = errors.at(-1) ?? (open[0] && new Error("The test ended during an assertion. Is an await missing?"));
  if (!error || task.result?.state === "skip" || (task.fails && errors.length > 0)) return;

  const report = await failureReport(terminal, sessions, recordingPrefix(task));
  // Point at the assertion that was cut short, rather than at the test's first line.
  const stack = open[0]?.stack ?? error.stack?.replace(error.message, "") ?? "";
  const frames = stack.split("\n").filter((line) => /^\s+at /.test(line));
  error.message = [
    report.screens.reduce((message, screen) => withoutSuffix(message, screenSuffix(screen)), error.message),
    ...open.map(({ source, obstacle }) => `Still waiting for ${source}. ${obstacle}.`),
    ...report.sections,
  ].join("\n\n");
  // Some reporters print only the stack, and vitest prints only one of the errors whose stacks are the same.
  error.stack = [`${error.name}: ${error.message}`, ...frames].join("\n");
  if (errors.length === 0) throw error;
}

/** The report has the screen, so a message need not end with the same one. */
const withoutSuffix = (message: string, suffix: string): string =>
  message.endsWith(suffix) ? `${message.slice(0, -suffix.length)}.` : message;

/** The start of the path of each recording. The id keeps tests of the same name apart. */
function recordingPrefix({ name, id, result }: Readonly<RunnerTestCase>): string {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["test"];
  const label = [...words.join("-")].slice(0, 40).join("");
  const retry = result?.retryCount ? `-retry${result.retryCount}` : "";
  return resolve("test-results", `${label}-${id.replace(/^-/, "")}${retry}`);
}
