import {
  type CommandMark,
  type Exit,
  MAX_QUEUED_INPUT_BYTES,
  MAX_QUEUED_INPUTS,
  type TerminalSessionRequest,
} from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import type { BridgeSession, TerminalSessionBridge } from "@pstdio/sdk/extensions";

/**
 * The status of a view's session.
 *
 * - `"idle"`: there is no bridge or session.
 * - `"opening"`: the session is starting. Keys that are typed now are kept for it.
 * - `"open"`: the program is running.
 * - `"exited"`: the program has ended.
 * - `"error"`: the session could not open, was lost, or reported an error. If the program is still running, the next
 *   key returns a view to `"open"`.
 */
export type TerminalStatus = "idle" | "opening" | "open" | "exited" | "error";

/** The state of a session, as `useTerminalSession` gives it. */
export interface TerminalSessionState {
  /** Whether the session is opening, open or over. */
  status: TerminalStatus;
  /** The session, once it has opened. It stays set after the exit. */
  session: BridgeSession | null;
  /** How the program ended, once it has. */
  exit: Exit | null;
  /** The latest failure: a session that could not open, refused input or a lost connection. */
  error: { message: string } | null;
}

export const IDLE: TerminalSessionState = { status: "idle", session: null, exit: null, error: null };
export const OPENING: TerminalSessionState = { status: "opening", session: null, exit: null, error: null };

interface Listener {
  onState(state: TerminalSessionState): void;
  /** If this is absent, the bridge keeps the output for whoever subscribes first. */
  onData?(chunk: Uint8Array): unknown;
  onTitle?(title: string): void;
  onMark?(mark: CommandMark): void;
}

type Input = (session: BridgeSession) => void;

type Phase =
  | { kind: "opening"; inputs: Input[]; length: number }
  | { kind: "open"; session: BridgeSession }
  | { kind: "ended" }
  | { kind: "released"; kill: boolean };

/** Opens and owns one session of a bridge. Input that comes before the session is open is queued. */
export class Connection {
  readonly #listener: Listener;
  readonly #subscriptions: (() => void)[] = [];
  readonly #opened: Promise<unknown>;
  #phase: Phase = { kind: "opening", inputs: [], length: 0 };
  #state = OPENING;

  constructor(bridge: TerminalSessionBridge, request: TerminalSessionRequest, listener: Listener) {
    this.#listener = listener;
    // Wait a microtask, so that a command runs only once although React's StrictMode mounts twice.
    this.#opened = Promise.resolve().then(() =>
      this.#phase.kind === "opening" ? this.#open(bridge, request) : undefined,
    );
  }

  write(data: string | Uint8Array): void {
    this.#send((session) => session.write(data), data.length);
  }

  resize(cols: number, rows: number): void {
    this.#send((session) => session.resize(cols, rows), 0);
  }

  async kill(): Promise<void> {
    await this.#opened;
    if (this.#phase.kind === "open") await this.#phase.session.kill();
  }

  /** Forgets an error that the session survived. */
  dismissError(): void {
    if (this.#phase.kind === "open" && this.#state.error) this.#report({ status: "open", error: null });
  }

  /** Stops listening. With `kill`, it ends the session too, even one that is still opening. */
  release(kill: boolean): void {
    const phase = this.#phase;
    if (phase.kind === "released") return;
    this.#phase = { kind: "released", kill };
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    if (kill && phase.kind === "open") void abandon(phase.session);
  }

  async #open(bridge: TerminalSessionBridge, request: TerminalSessionRequest): Promise<void> {
    let session: BridgeSession;
    try {
      session = await bridge.openSession(request);
    } catch (error) {
      this.#end({ status: "error", error: { message: messageOf(error) } });
      return;
    }
    const phase = this.#phase;
    if (phase.kind === "released" && phase.kill) await abandon(session);
    if (phase.kind !== "opening") return;

    this.#phase = { kind: "open", session };
    for (const input of phase.inputs) input(session);
    this.#report({ status: "open", session });
    // The listener may have called `release` from `onState`.
    if (this.#phase.kind === "open") this.#subscribe(session);
  }

  #subscribe(session: BridgeSession): void {
    const { onData, onTitle, onMark } = this.#listener;
    if (onData) this.#subscriptions.push(session.onData(onData));
    if (onMark && session.onMark) this.#subscriptions.push(session.onMark(onMark));
    if (onTitle) this.#subscriptions.push(session.onTitle(onTitle));
    this.#subscriptions.push(
      session.onError((error) => {
        if (this.#phase.kind === "open") this.#report({ status: "error", error });
      }),
      session.onExit((exit) => {
        const failed = this.#state.error && exit.code === null && exit.signal === null;
        this.#end({ status: failed ? "error" : "exited", exit });
      }),
    );
  }

  #send(input: Input, length: number): void {
    const phase = this.#phase;
    if (phase.kind === "open") input(phase.session);
    if (phase.kind !== "opening") return;
    if (phase.inputs.length >= MAX_QUEUED_INPUTS || phase.length + length > MAX_QUEUED_INPUT_BYTES) {
      this.#report({ error: { message: "Input was refused: too much is already waiting for the session to open" } });
      return;
    }
    phase.inputs.push(input);
    phase.length += length;
  }

  #end(change: Partial<TerminalSessionState>): void {
    if (this.#phase.kind === "released") return;
    this.#phase = { kind: "ended" };
    this.#report(change);
  }

  #report(change: Partial<TerminalSessionState>): void {
    this.#state = { ...this.#state, ...change };
    this.#listener.onState(this.#state);
  }
}

async function abandon(session: BridgeSession): Promise<void> {
  try {
    await session.kill();
  } catch {
    // Nobody is left to tell. If the connection was lost, the host ends the session itself.
  }
}
