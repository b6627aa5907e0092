import type { Exit, TerminalSessionEvent, TerminalSessionOperation } from "@pstdio/contract";
import { inputBytes, randomId } from "@pstdio/rpc/internal/bytes";
import { createTerminalSessionBridge, type TerminalSessionBridge } from "@pstdio/sdk/extensions";

/** One step of a script. Its parts happen in the order listed. */
export interface ScriptedTerminalStep {
  delayMs?: number;
  data?: string | Uint8Array;
  error?: string | { message: string };
  exit?: Partial<Exit>;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a handler that only observes returns nothing
type Steps = readonly ScriptedTerminalStep[] | void;

/** What each session plays. Steps that a handler returns are played after those already waiting. */
export interface TerminalScript {
  initial?: readonly ScriptedTerminalStep[];
  onInput?(text: string): Steps;
  onResize?(cols: number, rows: number): Steps;
  /** Its steps replace those still waiting. The session then exits by `signal`, unless one of them exits first. */
  onKill?(signal: string): Steps;
}

/** A bridge with no host behind it, for stories and tests. */
export function createScriptedTerminalBridge(script: TerminalScript = {}): TerminalSessionBridge {
  return { openSession: (request) => createTerminalSessionBridge(scriptedHost(script)).openSession(request) };
}

/** The host of one session. */
function scriptedHost(script: TerminalScript): Parameters<typeof createTerminalSessionBridge>[0] {
  const sessionId = randomId();
  const decoder = new TextDecoder();
  let listener: ((event: unknown) => unknown) | undefined;
  let queue = { tail: Promise.resolve() };

  const emit = (event: TerminalSessionEvent): unknown => listener?.({ sessionId, ...event });

  function play(steps: Steps): void {
    const mine = queue;
    for (const { delayMs, data, error, exit } of steps ?? []) {
      mine.tail = mine.tail.then(async () => {
        const isCurrent = (): boolean => mine === queue && listener !== undefined;
        if (delayMs && isCurrent()) await new Promise((resolve) => setTimeout(resolve, delayMs));
        if (!isCurrent()) return;
        if (data !== undefined) emit({ kind: "data", chunk: inputBytes(data) });
        if (error) emit({ kind: "error", message: typeof error === "string" ? error : error.message });
        if (exit) emit({ kind: "exit", code: exit.code ?? null, signal: exit.signal ?? null });
      });
    }
  }

  return {
    async call(_method, params) {
      const call = params as TerminalSessionOperation;
      if (call.operation === "open") return { operation: "open", sessionId };
      if (call.operation === "subscribe") play(script.initial);
      if (call.operation === "resize") play(script.onResize?.(call.cols, call.rows));
      if (call.operation === "write") play(script.onInput?.(decoder.decode(inputBytes(call.data), { stream: true })));
      if (call.operation === "kill" && listener) {
        const signal = call.signal ?? "SIGHUP";
        queue = { tail: Promise.resolve() };
        play(script.onKill?.(signal));
        play([{ exit: { signal } }]);
        await queue.tail;
      }
      return { operation: call.operation, accepted: true };
    },
    onEvent(_scope, handler) {
      listener = handler;
      return () => {
        listener = undefined;
      };
    },
  };
}
