import { disarmPaste, PASTE_END, PASTE_START } from "@pstdio/contract/internal/screen";
import { RpcError } from "@pstdio/rpc";
import { ignorable, pause, untilAny } from "@pstdio/rpc/internal/async";
import { inputBytes } from "@pstdio/rpc/internal/bytes";
import type { AskScreen } from "../../screen/screens.ts";
import { InputQueue } from "../../session/input-queue.ts";
import type { Session } from "../../session/session.ts";
import { Settling, Times } from "../observe/settle.ts";
import { keySequence } from "./keys.ts";

/** Codex takes an Enter within 120 ms of a burst of text as a newline. */
const BURST_GAP_MS = 135;
/** Readline and tmux wait 500 ms for the rest of a sequence that an ESC may have begun. */
const ESCAPE_GAP_MS = 600;
/** Vim and curses wait a second, but only these characters could carry a sequence on. */
const ESCAPE_GAP_BEFORE_SEQUENCE_MS = 1100;
const CONTINUES_SEQUENCE = new Set(inputBytes("[O"));
/** Lets a program that is reading take the key before a Ctrl-C, and is too short to notice on one that is not. */
const INTERRUPT_WAIT_MS = 50;
/** Replies waiting for a program that is not reading them. It has no use for more. */
const MAX_WAITING_REPLIES = 64;

type Hook = () => unknown;

type InputKind = "raw" | "bare paste" | "bracketed paste" | "key" | "escape";

/** Sends a driven session's input in order, with the waits that make a program take it as a person's typing. */
export class Pacer {
  readonly times: Times;
  readonly #session: Session;
  readonly #screen: AskScreen;
  readonly #settling: Settling;
  readonly #queue = new InputQueue();
  /** `readAt` is absent for raw input, which is too frequent to watch. */
  #last: { kind: InputKind; readAt?: Promise<number> } | undefined;
  #writing: InputKind | undefined;
  #waitingReplies = 0;

  constructor(session: Session, screen: AskScreen) {
    this.#session = session;
    this.#screen = screen;
    this.times = new Times(session);
    this.#settling = new Settling(session, this.times);
    session.subscribe({
      opened: () => this.#queue.start(),
      end: () => this.#queue.close(new RpcError("closed", "The program has exited")),
    });
  }

  /** Whether any input is still on its way to the device. */
  get hasInput(): boolean {
    return this.#queue.bytes > 0 || this.#session.queuedBytes > 0;
  }

  write(bytes: Uint8Array, owner: AbortSignal): Promise<void> {
    return this.#queue.add(bytes.length, async (cleared) => {
      // A signal costs more than the rest of a write, so one is made only for a wait.
      const followsKey = this.#last?.kind === "key" || this.#last?.kind === "escape";
      if (followsKey) await untilAny([cleared, owner], (signal) => this.#settle(bytes[0], signal));
      cleared.throwIfAborted();
      await this.#send("raw", bytes, owner);
    });
  }

  paste(text: string, bytes: number, owner: AbortSignal): Promise<boolean> {
    return this.#inTurn(bytes, owner, (signal) => this.#paste(text, signal));
  }

  key(name: string, owner: AbortSignal): Promise<void> {
    const usual = keySequence(name, false);
    if (usual === "\x03") return this.#interrupt(owner);
    return this.#inTurn(usual.length, owner, (signal) => this.#press(name, signal));
  }

  /** A paste and an Enter with nothing between them. Each hook runs once the program is ready for what follows. */
  submit(text: string, owner: AbortSignal, hooks: { beforePaste: Hook; beforeEnter: Hook }): Promise<void> {
    return this.#inTurn(text.length + 1, owner, async (signal) => {
      await this.#paste(text, signal, hooks.beforePaste);
      await this.#press("enter", signal, hooks.beforeEnter);
    });
  }

  /** Resolves when earlier input has been taken and the program has finished drawing. */
  settled(owner: AbortSignal): Promise<void> {
    return this.#inTurn(0, owner, (signal) => this.#settling.calm(signal));
  }

  resize(cols: number, rows: number, owner: AbortSignal): Promise<void> {
    return this.#inTurn(0, owner, () => this.#session.resize(cols, rows));
  }

  /** Skips the waits. The session writes each paste whole, so this cannot land inside one. */
  reply(text: string): void {
    if (this.#waitingReplies >= MAX_WAITING_REPLIES) return;
    this.#waitingReplies++;
    void ignorable((async () => this.#session.write(inputBytes(text)))().finally(() => this.#waitingReplies--));
  }

  async #paste(text: string, signal: AbortSignal, whenReady?: Hook): Promise<boolean> {
    await this.#settle(text.charCodeAt(0), signal);
    await whenReady?.();
    const { bracketedPaste } = await this.#screen("modes");
    const lines = text.replace(/\r\n?/g, "\n");
    const sent = bracketedPaste ? PASTE_START + disarmPaste(lines) + PASTE_END : lines;
    await this.#send(bracketedPaste ? "bracketed paste" : "bare paste", inputBytes(sent), signal);
    return bracketedPaste;
  }

  async #press(name: string, signal: AbortSignal, whenReady?: Hook): Promise<void> {
    await this.#settle(keySequence(name, false).charCodeAt(0), signal, { afterBurst: true });
    await whenReady?.();
    const sequence = keySequence(name, (await this.#screen("modes")).applicationCursorKeys);
    await this.#send(sequence === "\x1b" ? "escape" : "key", inputBytes(sequence), signal);
  }

  #interrupt(owner: AbortSignal): Promise<void> {
    const cutsPaste = this.#writing === "bracketed paste";
    const interrupted = new RpcError("aborted", "Ctrl-C overtook this input");
    const wasBlocked = this.#session.queuedBytes > 0;
    this.#queue.clear(interrupted);
    if (wasBlocked) this.#session.discardInput(interrupted);
    return this.#inTurn(1, owner, async (signal) => {
      if (!wasBlocked) await this.#settling.read(INTERRUPT_WAIT_MS);
      this.#session.discardInput(interrupted);
      // Inside an open bracket, a program would take the key as more text.
      await this.#send("key", inputBytes(cutsPaste ? `${PASTE_END}\x03` : "\x03"), signal);
    });
  }

  /** Input that is still waiting when its owner goes is not sent. */
  #inTurn<Value>(bytes: number, owner: AbortSignal, step: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    return this.#queue.add(bytes, (cleared) => untilAny([cleared, owner], step));
  }

  async #settle(nextByte: number | undefined, signal: AbortSignal, { afterBurst = false } = {}): Promise<void> {
    const last = this.#last;
    let gapMs = 0;
    if (last?.kind === "escape") {
      gapMs = CONTINUES_SEQUENCE.has(nextByte ?? 0) ? ESCAPE_GAP_BEFORE_SEQUENCE_MS : ESCAPE_GAP_MS;
    } else if (afterBurst && (last?.kind === "raw" || last?.kind === "bare paste")) {
      // A terminal that hands over whole lines shows the program no burst.
      if (!this.#session.channel?.inspect?.()?.isCanonical) gapMs = BURST_GAP_MS;
    }
    const readAt = gapMs > 0 ? (last?.readAt ?? this.#settling.read()) : undefined;
    await this.#settling.calm(signal);
    if (!readAt || this.#session.channel?.hasUnreadInput?.()) return;
    const leftMs = (await readAt) + gapMs - performance.now();
    if (leftMs > 0) await pause(leftMs, signal);
  }

  async #send(kind: InputKind, bytes: Uint8Array, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (bytes.length === 0) return;
    this.#writing = kind;
    this.times.noteInput(bytes);
    this.#settling.expectsEcho = kind !== "key" && kind !== "escape";
    try {
      await this.#session.write(bytes);
    } finally {
      this.#writing = undefined;
    }
    this.#last = { kind, readAt: kind === "bare paste" || kind === "escape" ? this.#settling.read() : undefined };
  }
}
