import { type Probe, READY_TIMEOUT_MS, UNREAD_TIMEOUT_MS } from "@pstdio/contract";
import { ignorable, unlessAborted, untilAny } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { disarmPaste, encodeKey, type Key, PASTE_END, PASTE_START } from "@pstdio/terminal-rules/screen";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { Clock } from "../../clock.ts";
import { InputQueue } from "../../session/input-queue.ts";
import type { Session } from "../../session/session.ts";
import type { Activity } from "../observe/activity.ts";
import { canOnlyRead } from "../observe/decide.ts";
import type { Kernel } from "../observe/kernel.ts";
import type { Readiness } from "../observe/readiness.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import { keysOf, parseKey } from "./keys.ts";
import { type MouseAction, mouseReports } from "./mouse.ts";

/** Codex takes an Enter within 120 ms of a burst of text as a newline. */
const BURST_GAP_MS = 135;
/** Gemini CLI takes an Enter as a newline for 40 ms after it has drawn a paste. A program needs timers to do that. */
const PASTE_GAP_MS = 80;
/** Readline and tmux wait 500 ms for the rest of a sequence that an ESC may have begun. */
const ESCAPE_GAP_MS = 600;
/** Vim and curses wait a second. That matters only before a character that could continue the sequence. */
const ESCAPE_GAP_BEFORE_SEQUENCE_MS = 1100;
const CONTINUES_SEQUENCE = new Set("[O");
/** Curses merges a press and a release that it reads together, and takes them for no click if they are 167 ms apart. */
const BUTTON_GAP_MS = 20;
/** A Ctrl-C waits this long for the program to read the key before it. That is too short for a person to notice. */
const INTERRUPT_WAIT_MS = 50;
/** Once a person has typed Ctrl-C, the input ahead of it waits at most this much longer. */
const HURRIED_WAIT_MS = 250;
const [CTRL_C, CTRL_Z, CTRL_BACKSLASH] = ["\x03", "\x1a", "\x1c"];
/** Like Ctrl-C, these keys send a signal, and are often meant for a program that will never read. They wait no longer. */
const SIGNAL_KEY_WAIT_MS = new Map([
  [CTRL_Z, HURRIED_WAIT_MS],
  [CTRL_BACKSLASH, READY_TIMEOUT_MS],
]);
const PLAIN_KEYS = { applicationCursorKeys: false, modifyOtherKeys: 0, kittyFlags: 0 };
/** A program may be killed, or stuck, in the middle of a synchronized update. */
const SYNCHRONIZED_WAIT_MS = 5000;
/** The most replies to queries that are kept for a program that is not reading. Later ones are dropped. */
const MAX_WAITING_REPLIES = 64;

type Hook = () => unknown;

type InputKind = "raw" | "bare paste" | "bracketed paste" | "key" | "enter" | "escape" | "hooks";

/** Exclusive use of a session's input. Each `whenReady` runs just before its input is sent, and may throw to withhold it. */
export interface Keyboard {
  /** Fires when the input is no longer wanted. */
  signal: AbortSignal;
  /** Whether a person's Ctrl-C has waited long enough behind this input. */
  isHurried(): boolean;
  /** Waits until the program has taken the earlier input, or until the wait for that runs out. */
  untilReady(): Promise<unknown>;
  paste(text: string, whenReady?: Hook): Promise<unknown>;
  press(name: string, whenReady?: Hook): Promise<unknown>;
  /** Writes at once, for a shell's hooks to read. It does so even if the owner has gone, since a hook may be waiting. */
  tellHooks(text: string): Promise<void>;
}

interface PacerParts {
  session: Session;
  screen: LiveScreen;
  activity: Activity;
  readiness: Readiness;
  kernel: Kernel;
  clock: Clock;
  /** What a paste has between its lines. PowerShell puts the lines in reverse order if that is a line feed. */
  lineEnd: string;
}

/** Sends a driven session's input in order, with the waits that make a program take it as a person's typing. */
export class Pacer {
  readonly #session: Session;
  readonly #screen: LiveScreen;
  readonly #activity: Activity;
  readonly #readiness: Readiness;
  readonly #kernel: Kernel;
  readonly #clock: Clock;
  readonly #lineEnd: string;
  readonly #queue = new InputQueue();
  /** The last input, and when the program read it. That time is not measured for raw input, which is too frequent. */
  #last: { kind: InputKind; readAt?: Promise<number> } | undefined;
  #writing: InputKind | undefined;
  #waitingReplies = 0;
  /** Set while a raw Ctrl-C is queued: the time past which the input ahead of it waits no longer. */
  #hurriedUntil = Infinity;

  constructor({ session, screen, activity, readiness, kernel, clock, lineEnd }: PacerParts) {
    this.#lineEnd = lineEnd;
    this.#kernel = kernel;
    this.#session = session;
    this.#screen = screen;
    this.#activity = activity;
    this.#readiness = readiness;
    this.#clock = clock;
    session.subscribe({
      opened: () => this.#queue.start(),
      end: () => this.#queue.close(new RpcError("closed", "The program has exited", undefined, "exited")),
    });
  }

  /** Whether any input is still on its way to the device. */
  get hasInput(): boolean {
    return this.#queue.bytes > 0 || this.#session.queuedBytes > 0;
  }

  /** `call.signal` gives up on a write that is still waiting its turn. */
  write(bytes: Uint8Array, owner: AbortSignal, call?: { signal: AbortSignal }): Promise<void> {
    const isBehind = this.hasInput;
    const first = String.fromCharCode(bytes[0] ?? 0);
    const written = this.#queue.add(bytes.length, async (cleared) => {
      // An AbortSignal costs more than the rest of a write, so make one only when there is something to wait for.
      const followsKey = ["key", "enter", "escape"].includes(this.#last?.kind ?? "");
      if (followsKey)
        await untilAny([cleared, owner, call?.signal], (signal) => this.#settle({ kind: "raw", first }, signal));
      if (isBehind) call?.signal.throwIfAborted();
      cleared.throwIfAborted();
      await this.#send("raw", bytes, owner);
    });
    if (first !== CTRL_C) return written;
    this.#hurriedUntil = Math.min(this.#hurriedUntil, this.#clock.elapsed() + HURRIED_WAIT_MS);
    return written.finally(() => {
      this.#hurriedUntil = Infinity;
    });
  }

  paste(text: string, bytes: number, owner: AbortSignal): Promise<boolean> {
    return this.#inTurn(bytes, owner, (signal) => this.#paste(text, signal));
  }

  key(name: string, owner: AbortSignal): Promise<void> {
    const key = parseKey(name);
    const usual = encodeKey(key, PLAIN_KEYS);
    if (usual === CTRL_C && !key.shift) return this.#interrupt(owner);
    return this.#inTurn(usual.length, owner, async (signal) => void (await this.#press(key, signal)));
  }

  /** Sends each key by itself if the kernel shows that the program is reading keys. Otherwise it sends runs of text. */
  type(text: string, bytes: number, owner: AbortSignal): Promise<void> {
    return this.#inTurn(bytes, owner, async (signal) => {
      let burst: string | undefined;
      const flush = (): Promise<void> => this.#send("raw", inputBytes(burst ?? ""), signal);
      let modes = PLAIN_KEYS;
      for (const key of keysOf(text)) {
        const isText = key.name !== "enter" && key.name !== "escape";
        if (isText && burst !== undefined) {
          burst += encodeKey(key, modes);
          continue;
        }
        await flush();
        const { reading, isCanonical } = await this.#press(key, signal);
        // Waiting after each key would take seconds on a program that is busy or far away.
        burst = isText && (isCanonical || reading === undefined || reading === "no") ? "" : undefined;
        if (burst !== undefined) modes = (await this.#screen.ask("inputModes")).keys;
      }
      await flush();
    });
  }

  mouse(action: MouseAction, owner: AbortSignal): Promise<void> {
    return this.#inTurn(1, owner, async (signal) => {
      let probe = await this.#settle({ kind: "paste", first: "\x1b" }, signal);
      const reports = mouseReports(action, await this.#screen.ask("inputModes"));
      for (const [at, report] of reports.entries()) {
        if (at > 0 && action.lines === undefined) await this.#clock.pause(BUTTON_GAP_MS, signal);
        else if (at > 0 && probe.reading !== undefined && probe.reading !== "no")
          probe = await this.#settle({ kind: "paste", first: "\x1b" }, signal);
        await this.#send("key", report, signal);
      }
    });
  }

  /** Gives `type` the keyboard, once earlier input has been sent. Later input waits until it is done. */
  together<Value>(bytes: number, owner: AbortSignal, type: (keyboard: Keyboard) => Promise<Value>): Promise<Value> {
    const latest = (): number => this.#hurriedUntil;
    return this.#queue.add(bytes, (cleared) =>
      untilAny([cleared, owner], (signal) =>
        type({
          signal,
          isHurried: () => this.#clock.elapsed() >= latest(),
          untilReady: () => this.#readiness.forInput(latest, signal),
          paste: (text, whenReady) => this.#paste(text, signal, whenReady),
          press: (name, whenReady) => this.#press(parseKey(name), signal, whenReady),
          tellHooks: (text) => this.#send("hooks", inputBytes(text), cleared),
        }),
      ),
    );
  }

  /** Resolves when earlier input has been taken and the program has finished drawing. It holds up no later input. */
  async settled(signal: AbortSignal): Promise<void> {
    const sent = this.#queue.add(0, async () => {}).catch(() => {});
    await unlessAborted(sent, signal);
    const deadline = this.#clock.elapsed() + SYNCHRONIZED_WAIT_MS;
    while (!this.#session.hasEnded) {
      await this.#readiness.forReading(signal);
      if (
        this.#clock.elapsed() > deadline ||
        this.#session.hasEnded ||
        !(await this.#screen.ask("inputModes")).isSynchronizing
      )
        return;
      await this.#clock.pause(10, signal);
    }
  }

  resize(cols: number, rows: number, owner: AbortSignal): Promise<void> {
    return this.#inTurn(0, owner, () => this.#session.resize(cols, rows));
  }

  /** Answers a query at once, ahead of paced input. The session writes each paste whole, so this cannot land inside one. */
  reply(text: string): void {
    if (this.#waitingReplies >= MAX_WAITING_REPLIES) return;
    this.#waitingReplies++;
    void ignorable((async () => this.#session.write(inputBytes(text)))().finally(() => this.#waitingReplies--));
  }

  async #paste(text: string, signal: AbortSignal, whenReady?: Hook): Promise<boolean> {
    const { isCanonical } = await this.#settle({ kind: "paste", first: text.charAt(0) }, signal);
    const lines = text.split(/\r\n?|\n/);
    if (isCanonical) checkLengths(lines, this.#session.channel?.lineLimit);
    await whenReady?.();
    const { bracketedPaste } = await this.#screen.ask("modes");
    const whole = lines.join(this.#lineEnd);
    const sent = bracketedPaste ? PASTE_START + disarmPaste(whole) + PASTE_END : whole;
    await this.#send(bracketedPaste ? "bracketed paste" : "bare paste", inputBytes(sent), signal);
    return bracketedPaste;
  }

  async #press(key: Key, signal: AbortSignal, whenReady?: Hook): Promise<Probe> {
    const probe = await this.#settle({ kind: "key", first: encodeKey(key, PLAIN_KEYS).charAt(0) }, signal);
    await whenReady?.();
    const sequence = encodeKey(key, (await this.#screen.ask("inputModes")).keys);
    await this.#send(
      sequence === "\x1b" ? "escape" : key.name === "enter" ? "enter" : "key",
      inputBytes(sequence),
      signal,
    );
    return probe;
  }

  #interrupt(owner: AbortSignal): Promise<void> {
    const cutsPaste = this.#writing === "bracketed paste";
    const interrupted = new RpcError("aborted", "Ctrl-C overtook this input");
    const wasBlocked = this.#session.queuedBytes > 0;
    this.#queue.clear(interrupted);
    if (wasBlocked) this.#session.discardInput(interrupted);
    return this.#inTurn(1, owner, async (signal) => {
      const deadline = this.#clock.elapsed() + INTERRUPT_WAIT_MS;
      if (!wasBlocked) await this.#readiness.untilRead(() => deadline, signal);
      this.#session.discardInput(interrupted);
      // The screen is asked only if it must be, since it may be busy with a flood.
      // A terminal that hands over whole lines interrupts only for the plain byte, whatever the screen was asked for.
      const isExtended = this.#screen.hasExtendedKeys && !(await this.#kernel.probe()).isCanonical;
      const sequence = isExtended ? encodeKey(parseKey("ctrl+c"), (await this.#screen.ask("inputModes")).keys) : CTRL_C;
      // Inside an open bracket, a program would take the key as more text.
      await this.#send("key", inputBytes(cutsPaste ? PASTE_END + sequence : sequence), signal);
    });
  }

  /** Input that is still waiting when its owner goes is not sent. */
  #inTurn<Value>(bytes: number, owner: AbortSignal, step: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    return this.#queue.add(bytes, (cleared) => untilAny([cleared, owner], step));
  }

  /** Waits until the program will take input that starts with `first` apart from the input before it. */
  async #settle(
    { kind, first }: { kind: "raw" | "paste" | "key"; first: string },
    signal: AbortSignal,
  ): Promise<Probe> {
    const readiness = this.#readiness;
    const ownLimit = this.#clock.elapsed() + (SIGNAL_KEY_WAIT_MS.get(first) ?? Infinity);
    const latest = (): number => Math.min(this.#hurriedUntil, ownLimit);
    let probe = await readiness.forInput(latest, signal);

    // A raw terminal would hand over the unread input and this in one read, and the program would take an Enter as text.
    if (probe.hasUnreadInput && probe.isCanonical === false && kind !== "raw") {
      const deadline = this.#activity.inputAt + UNREAD_TIMEOUT_MS;
      const isRead = await readiness.untilRead(() => Math.min(deadline, latest()), signal);
      if (isRead) probe = await readiness.forInput(latest, signal);
      else if (first === "\r")
        throw new RpcError(
          "timeout",
          "Enter was not sent: the program has not read the input before it",
          undefined,
          "unread-input",
        );
    }
    if (probe.hasUnreadInput) return probe;

    const last = this.#last;
    let gapMs = 0;
    if (last?.kind === "escape") gapMs = CONTINUES_SEQUENCE.has(first) ? ESCAPE_GAP_BEFORE_SEQUENCE_MS : ESCAPE_GAP_MS;
    else if (kind === "key" && (last?.kind === "raw" || last?.kind === "bare paste") && mayTimeKeys(probe))
      gapMs = BURST_GAP_MS;
    else if (first === "\r" && last?.kind === "bracketed paste" && probe.reading !== undefined && !canOnlyRead(probe))
      gapMs = PASTE_GAP_MS;
    if (gapMs === 0) return probe;
    const readAt = last?.readAt ? await unlessAborted(last.readAt, signal) : this.#clock.elapsed();
    const leftMs = (): number => Math.min(readAt + gapMs, latest()) - this.#clock.elapsed();
    while (leftMs() > 0) await this.#clock.pause(Math.min(leftMs(), HURRIED_WAIT_MS), signal);
    return probe;
  }

  async #send(kind: InputKind, bytes: Uint8Array, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (bytes.length === 0) return;
    this.#writing = kind;
    this.#activity.noteInput(bytes, kind === "enter");
    this.#readiness.expectsEcho = kind === "raw" || kind.endsWith("paste");
    try {
      await this.#session.write(bytes);
    } finally {
      this.#writing = undefined;
    }
    this.#last = { kind, readAt: kind === "bare paste" || kind === "escape" ? this.#readiness.whenRead() : undefined };
  }
}

/**
 * Whether a program might tell a burst of text from typing. It cannot if the terminal hands over whole lines. Nor does a
 * line editor such as Readline, which sleeps until its next key and leaves Ctrl-C to the terminal.
 */
function mayTimeKeys(probe: Probe): boolean {
  return !probe.isCanonical && !(canOnlyRead(probe) && probe.sendsSignals);
}

/** The kernel would drop the rest of a longer line, and say nothing. */
function checkLengths(lines: string[], limit = Infinity): void {
  const long = lines.find((line) => 3 * line.length >= limit && inputBytes(line).length >= limit);
  if (long === undefined) return;
  const problem = `the program reads whole lines, and its terminal holds at most ${limit - 1} bytes of one`;
  throw new RpcError("invalid", `Nothing was sent, because ${problem}. This line has ${inputBytes(long).length}`);
}
