// biome-ignore-all lint/suspicious/noConfusingVoidType: a handler that only observes returns nothing
import type { Exit } from "@pstdio/contract";
import { randomId } from "@pstdio/plumbing/bytes";
import { createTerminalSessionBridge, type GuestHost, type TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { OneSessionHost } from "./one-session-host.ts";

/** One step of a script. Its parts happen in the order listed. */
export interface ScriptedTerminalStep {
  /** How many milliseconds to wait first. */
  delayMs?: number;
  /** Output for the session. */
  data?: string | Uint8Array;
  /** An error for the session's `onError` handlers. */
  error?: string | { message: string };
  /** Ends the session. A field that is left out is `null`. */
  exit?: Partial<Exit>;
}

/** What each session of a scripted bridge plays. Steps that a handler returns follow those that are already waiting. */
export interface TerminalScript {
  /** The steps to play when the session opens. */
  initial?: readonly ScriptedTerminalStep[];
  /** Called with each write, as text. It may return steps to play. */
  onInput?(text: string): readonly ScriptedTerminalStep[] | void;
  /** Called with each new size. It may return steps to play. */
  onResize?(cols: number, rows: number): readonly ScriptedTerminalStep[] | void;
  /**
   * Called when the session is killed. The steps that it returns replace those still waiting. The session then exits by
   * `signal`, unless one of them exits first.
   */
  onKill?(signal: string): readonly ScriptedTerminalStep[] | void;
}

/** Creates a bridge whose sessions play a script, with no host behind it, for stories and tests. */
export function createScriptedTerminalBridge(script: TerminalScript = {}): TerminalSessionBridge {
  return { openSession: (request) => createTerminalSessionBridge(scriptedHost(script)).openSession(request) };
}

/** Plays the script as one session. */
function scriptedHost(script: TerminalScript): GuestHost {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let queue = { tail: Promise.resolve() };

  const host = new OneSessionHost(randomId(), (call) => {
    if (call.operation === "subscribe") play(script.initial);
    if (call.operation === "resize") play(script.onResize?.(call.cols, call.rows));
    if (call.operation === "write") play(script.onInput?.(decoder.decode(inputBytes(call.data), { stream: true })));
    if (call.operation !== "kill" || !host.hasListener) return undefined;
    const signal = call.signal ?? "SIGHUP";
    // A new queue drops the steps that are still waiting in the old one.
    queue = { tail: Promise.resolve() };
    play(script.onKill?.(signal));
    play([{ exit: { signal } }]);
    return queue.tail;
  });

  function play(steps: readonly ScriptedTerminalStep[] | void): void {
    const mine = queue;
    for (const { delayMs, data, error, exit } of steps ?? []) {
      mine.tail = mine.tail.then(async () => {
        const isCurrent = (): boolean => mine === queue && host.hasListener;
        if (delayMs && isCurrent()) await new Promise((resolve) => setTimeout(resolve, delayMs));
        if (!isCurrent()) return;
        if (data !== undefined) host.emit({ kind: "data", chunk: inputBytes(data) });
        if (error) host.emit({ kind: "error", message: typeof error === "string" ? error : error.message });
        if (exit) host.emit({ kind: "exit", code: exit.code ?? null, signal: exit.signal ?? null });
      });
    }
  }

  return host;
}
