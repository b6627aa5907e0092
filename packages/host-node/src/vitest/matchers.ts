import { type Screen, type SessionInfo, WAIT_TIMEOUT_MS } from "@pstdio/contract";
import { pause } from "@pstdio/plumbing/async";
import { isRpcError, RpcError } from "@pstdio/rpc";
import type { TerminalHandle } from "@pstdio/sdk/terminal";
import { literalPattern, screenShows } from "@pstdio/terminal-rules/screen";
import {
  asSource,
  describeStyles,
  hasStyle,
  type SpanStyle,
  spanStyle,
  stylesOfMatches,
  type TextStyle,
} from "./styled-text.ts";

/** How long an assertion retries. */
export interface AssertionOptions {
  /** The default is 30,000. If the test's own timeout comes first, the failure still names this assertion. */
  timeoutMs?: number;
}

/** What `expect(handle)` gains. Await each of these. */
export interface TerminalMatchers {
  /**
   * Waits until the screen shows `text`, and in this style if you give one. With `.not`, it lets the program draw its
   * answer to the earlier input, and then waits until the screen does not show it. Both fail at once if the program has
   * exited, since its screen can no longer change.
   */
  toShow(text: string | RegExp, style?: TextStyle & AssertionOptions): Promise<void>;
  /**
   * Waits for the program to exit, and checks its code, or the name of the signal that ended it. With `.not`, it must
   * exit in another way.
   */
  toExitWith(code: number | `SIG${string}`, options?: AssertionOptions): Promise<void>;
}

/** An assertion that is still waiting, which a test's timeout may cut short. */
export interface OpenAssertion {
  sessionId: string;
  /** The assertion as it was written. */
  source: string;
  /** Where it was written. */
  stack?: string;
  /** Why it does not hold yet. */
  obstacle: string;
}

export const openAssertions = new Set<OpenAssertion>();

/** A change of style alone wakes no wait in the host, so styles are polled, about once for each frame of a display. */
const POLL_MS = 20;

/** A program that is busy may never take its input, and `.not.toShow` must not wait for that. */
const SETTLE_MS = 2000;

type Exit = NonNullable<SessionInfo["exit"]>;
type Verdict = { pass: boolean; message(): string };

export const describeExit = ({ code, signal }: Exit): string =>
  signal ? `was ended by ${signal}` : code === null ? "was lost" : `exited with code ${code}`;

/** The end of the message of a failed wait. */
export const screenSuffix = (screen: Screen): string => `. ${screenShows(screen)}`;

const exitOf = (handle: TerminalHandle): Promise<Exit> =>
  new Promise((resolve) => handle.onExit((code, signal) => resolve({ code, signal })));

/**
 * Runs the wait behind an assertion, and explains a failure. `wait` resolves whether the assertion held, with any
 * `.not` already applied, or rejects as `waitFor` does.
 */
async function judge(
  matcher: typeof toShow | typeof toExitWith,
  { isNot, received, args }: { isNot: boolean; received: unknown; args: unknown[] },
  wait: (handle: TerminalHandle, assertion: OpenAssertion) => Promise<boolean>,
): Promise<Verdict> {
  if (typeof Object(received).waitFor !== "function") {
    const got = received instanceof Promise ? "a promise. Await it first" : asSource(received);
    throw new RpcError("invalid", `${matcher.name} needs the handle that spawn gives, got ${got}`);
  }
  const handle = received as TerminalHandle;
  const written = args.filter((arg) => arg !== undefined).map(asSource);
  const source = `${isNot ? "not." : ""}${matcher.name}(${written.join(", ")})`;
  const assertion: OpenAssertion = { sessionId: handle.id, source, obstacle: "" };
  Error.captureStackTrace(assertion, matcher);
  const failed = (how: string, screen: Screen | undefined): Verdict => ({
    pass: isNot,
    message: () => `${source} ${how}. ${assertion.obstacle}${screen ? screenSuffix(screen) : ""}`,
  });

  openAssertions.add(assertion);
  try {
    return (await wait(handle, assertion))
      ? { pass: !isNot, message: () => source }
      : failed("failed", await handle.getScreen());
  } catch (error) {
    if (isRpcError(error, "timeout")) return failed("timed out", error.data as Screen | undefined);
    if (!isRpcError(error) || error.reason !== "exited") throw error;
    return failed(`can never hold, since the program ${describeExit(await exitOf(handle))}`, error.data as Screen);
  } finally {
    openAssertions.delete(assertion);
  }
}

function toShow(
  this: { isNot: boolean },
  received: unknown,
  text: string | RegExp,
  options?: TextStyle & AssertionOptions,
): Promise<Verdict> {
  const isNot = Boolean(this.isNot);
  return judge(toShow, { isNot, received, args: [text, options] }, async (handle, assertion) => {
    if (!text || !(typeof text === "string" || typeof text.exec === "function")) {
      throw new RpcError("invalid", `toShow needs some text or a RegExp, got ${asSource(text)}`);
    }
    const { timeoutMs = WAIT_TIMEOUT_MS, ...given } = options ?? {};
    const style = spanStyle(given);
    assertion.obstacle = isNot ? "The text is on the screen" : "The text is not on the screen";
    // Otherwise this would pass merely because the program has not drawn yet. After the exit there is nothing to await.
    if (isNot) await handle.settled({ signal: AbortSignal.timeout(SETTLE_MS) }).catch(() => {});
    if (Object.keys(style).length > 0) await waitForStyle(handle, assertion, { text, style, isNot, timeoutMs });
    else await handle.waitFor(isNot ? { gone: text } : { text }, { timeoutMs });
    return true;
  });
}

async function waitForStyle(
  handle: TerminalHandle,
  assertion: OpenAssertion,
  { text, style, isNot, timeoutMs }: { text: string | RegExp; style: SpanStyle; isNot: boolean; timeoutMs: number },
): Promise<void> {
  const pattern = typeof text === "string" ? literalPattern(text) : RegExp(text, `${text.flags.replace(/[gy]/g, "")}g`);
  const polling = new AbortController();
  let end: unknown;
  void handle.waitFor({ exit: true }, { timeoutMs, signal: polling.signal }).then(
    (screen) => (end = new RpcError("closed", "The program exited", screen, "exited")),
    (error) => (end = error),
  );
  try {
    for (; ; await pause(POLL_MS)) {
      // Only a screen that is fetched after the end is known to be the last.
      const endBefore = end;
      const matches = stylesOfMatches(await handle.getScreen({ styles: true }), pattern);
      if (matches.some((styles) => styles.every((each) => hasStyle(each, style))) !== isNot) return;
      assertion.obstacle =
        matches.length > 0 ? `The text is shown as ${describeStyles(matches.flat())}` : "The text is not on the screen";
      if (endBefore) throw endBefore;
    }
  } finally {
    polling.abort();
  }
}

function toExitWith(
  this: { isNot: boolean },
  received: unknown,
  wanted: number | string,
  options?: AssertionOptions,
): Promise<Verdict> {
  const isNot = Boolean(this.isNot);
  return judge(toExitWith, { isNot, received, args: [wanted, options] }, async (handle, assertion) => {
    if (!(typeof wanted === "string" ? /^SIG[A-Z\d]+$/.test(wanted) : Number.isInteger(wanted))) {
      throw new RpcError("invalid", `toExitWith needs a code or a signal such as "SIGINT", got ${asSource(wanted)}`);
    }
    assertion.obstacle = "The program is still running";
    await handle.waitFor({ exit: true }, options);
    const exit = await exitOf(handle);
    assertion.obstacle = `The program ${describeExit(exit)}`;
    const outcome = exit.signal ?? exit.code;
    return outcome !== null && (outcome === wanted) !== isNot;
  });
}

export const matchers = { toShow, toExitWith };
