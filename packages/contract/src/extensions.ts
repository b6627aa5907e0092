import type { z } from "zod/mini";
import type { Exit } from "./provider.ts";
import type { sessionOperation, sessionRequest, sessionResult } from "./schemas/extensions.ts";

/** What to start, and at what size. With no `command` it is the user's shell. */
export type TerminalSessionRequest = z.input<typeof sessionRequest>;

/** The params of the `terminal.session` method. */
export type TerminalSessionOperation = z.input<typeof sessionOperation>;

/** The result of the `terminal.session` method. */
export type TerminalSessionResult = z.output<typeof sessionResult>;

/** What a session reports. `exit` comes last, and exactly once. */
export type TerminalSessionEvent =
  | { kind: "data"; chunk: Uint8Array }
  | { kind: "title"; title: string }
  | { kind: "error"; message: string }
  | ({ kind: "exit" } & Exit);

/** A session held on the host's side. Disposing it kills the program. */
export interface TerminalSessionHandle extends AsyncDisposable {
  readonly id: string;
  /** Queues input, in order. It throws if too much is already waiting, and does nothing after the end. */
  write(data: string | Uint8Array): void;
  /** Resizes after the input queued so far. It does nothing after the end. */
  resize(cols: number, rows: number): void;
  /** Sends `signal` (SIGHUP by default), then SIGKILL, and settles when the program is dead. */
  kill(signal?: string): Promise<void>;
  /** The session's events, for one consumer. A slow consumer slows the program. */
  events(): AsyncIterable<TerminalSessionEvent>;
}

/** `ctx.terminal`: terminals for an extension's command or hook, which end when it does. */
export interface ExtensionTerminalApi {
  /** Returns at once. A program that cannot start gives an `error` event and then `exit`. */
  openSession(request: TerminalSessionRequest): TerminalSessionHandle;
}
