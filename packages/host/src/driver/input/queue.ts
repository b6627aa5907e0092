import { type Probe, READY_TIMEOUT_MS, UNREAD_TIMEOUT_MS } from "@pstdio/contract";
import { Handlers, ignorable, unlessAborted, untilAny } from "@pstdio/plumbing/async";
import { textOf } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { gapMsOf } from "@pstdio/terminal-rules/profiles";
import { disarmPaste, encodeKey, type Key, PASTE_END, PASTE_START } from "@pstdio/terminal-rules/screen";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { LiveScreen } from "../../output/live-screen.ts";
import { InputQueue } from "../../session/input-queue.ts";
import type { Session } from "../../session/session.ts";
import { canOnlyRead } from "../decide.ts";
import { MS } from "../durations.ts";
import type { InputKind } from "../events.ts";
import { hasSettled, isReadyForInput } from "../readiness.ts";
import type { Sampler } from "../sampler.ts";
import type { DriverState } from "../state.ts";
import { editsOwnLine } from "../text-place.ts";
import { never, type Until } from "../until.ts";
import { type Action, actions } from "./action.ts";
import { keysOf, parseKey } from "./keys.ts";
import { type MouseAction, mouseReports } from "./mouse.ts";

const CONTINUES_SEQUENCE = new Set("[O");
const [CTRL_C, CTRL_Z, CTRL_BACKSLASH] = ["\x03", "\x1a", "\x1c"];
const [CR, LF] = [0x0d, 0x0a];
/** Ctrl-C, Ctrl-D and Ctrl-U, after which a terminal holds nothing of the line. */
const LINE_DROPPERS = [0x03, 0x04, 0x15];
/** Like Ctrl-C, these keys send a signal, and are often meant for a program that will never read. They wait no longer. */
const SIGNAL_KEY_WAIT_MS = new Map([
  [CTRL_Z, MS.hurry],
  [CTRL_BACKSLASH, READY_TIMEOUT_MS],
]);
const PLAIN_KEYS = { applicationCursorKeys: false, modifyOtherKeys: 0, kittyFlags: 0 };
/** The most replies to queries that are kept for a program that is not reading. Later ones are dropped. */
const MAX_WAITING_REPLIES = 64;

/** Exclusive use of a session's input. */
export interface Keyboard {
  /** Fires when the input is no longer wanted. */
  signal: AbortSignal;
  /** Fires when a person's Ctrl-C has waited long enough behind this input. */
  hurry: AbortSignal;
  /** Waits until the program has taken the earlier input, or until the wait for that runs out. */
  untilReady(): Promise<unknown>;
  /** The same, and then for the gap that a paste or a key needs. It ends on a verdict. `first` is the first character. */
  settle(kind: Next["kind"], first: string): Promise<unknown>;
  /** Throws if the terminal would cut a line of `text`. */
  checkLength(text: string): Promise<void>;
  /** These two send at once, so call `settle` first. A paste resolves whether it was bracketed. */
  pasteNow(text: string): Promise<boolean>;
  pressNow(name: string): Promise<void>;
  press(name: string): Promise<unknown>;
  /** Says that the keys from here on may end the program. If they do, the input has succeeded. */
  mayEndProgram(): void;
  /** Writes at once, for a shell's hooks to read. It does so even if the owner has gone, since a hook may be waiting. */
  tellHooks(text: string): Promise<void>;
}

interface Parts {
  session: Session;
  screen: LiveScreen;
  sampler: Sampler;
  until: Until;
  /** What a paste has between its lines. PowerShell puts the lines in reverse order if that is a line feed. */
  lineEnd: string;
}

/** What is about to be sent, and its first character. */
type Next = { kind: "raw" | "paste" | "key"; first: string };

/** Sends a driven session's input in order, with the waits that make a program take it as a person's typing. */
export class PacedQueue {
  /** Fires just before a guest's input is written. */
  readonly sent = new Handlers<[Action, InputKind, Uint8Array]>();
  readonly #parts: Parts;
  readonly #queue = new InputQueue();
  #writing: InputKind | undefined;
  /** Whose input has its turn, unless it is the host's own. */
  #action: Action | undefined;
  #waitingReplies = 0;
  /** How much has been sent since the last line ended. */
  #lineBytes = 0;
  /** Aborted while a raw Ctrl-C has been queued for too long. The input ahead of it then waits no longer. */
  #hurry = new AbortController();

  constructor(parts: Parts) {
    this.#parts = parts;
    parts.session.subscribe({
      opened: () => this.#queue.start(),
      end: () => this.#queue.close(new RpcError("closed", "The program has exited", undefined, "exited")),
    });
  }

  /** Whether any input is still on its way to the device. */
  get hasInput(): boolean {
    return this.#queue.bytes > 0 || this.#parts.session.queuedBytes > 0;
  }

  /** Whether anything has been typed since a line was last entered or dropped. */
  get hasOpenLine(): boolean {
    return this.#lineBytes > 0;
  }

  /** `call.signal` gives up on a write that is still waiting its turn. */
  write(bytes: Uint8Array, owner: AbortSignal, call?: { signal: AbortSignal }, action?: Action): Promise<void> {
    const isBehind = this.hasInput;
    const first = String.fromCharCode(bytes[0] ?? 0);
    const written = this.#add(bytes.length, action, async (cleared) => {
      // An AbortSignal costs more than the rest of a write, so make one only when there is something to wait for.
      const followsKey = ["key", "enter", "escape", "interrupt"].includes(this.#parts.sampler.state.input.kind ?? "");
      if (followsKey)
        await untilAny([cleared, owner, call?.signal], (signal) => this.#settle({ kind: "raw", first }, signal));
      if (isBehind) call?.signal.throwIfAborted();
      cleared.throwIfAborted();
      await this.#send("raw", bytes, owner, action?.by.person);
    });
    if (first !== CTRL_C) return written;
    const [hurry, sent] = [this.#hurry, new AbortController()];
    this.#pause(MS.hurry, sent.signal).then(() => hurry.abort(), never);
    return written.finally(() => {
      sent.abort(null);
      if (this.#hurry.signal.aborted) this.#hurry = new AbortController();
    });
  }

  paste(text: string, bytes: number, owner: AbortSignal): Promise<boolean> {
    return this.#inTurn(bytes, owner, async (signal) => {
      await this.#settle({ kind: "paste", first: text.charAt(0) }, signal);
      await this.#checkLength(text, signal);
      return this.#pasteNow(text, signal);
    });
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
      await this.#checkLength(text, signal);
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
        if (burst !== undefined) modes = (await this.#parts.screen.modes()).keys;
      }
      await flush();
    });
  }

  mouse(action: MouseAction, owner: AbortSignal): Promise<void> {
    return this.#inTurn(1, owner, async (signal) => {
      let probe = await this.#settle({ kind: "paste", first: "\x1b" }, signal);
      const reports = mouseReports(action, await this.#parts.screen.modes());
      for (const [at, report] of reports.entries()) {
        if (at > 0 && action.lines === undefined) await this.#pause(MS.button, signal);
        else if (at > 0 && probe.reading !== undefined && probe.reading !== "no")
          probe = await this.#settle({ kind: "paste", first: "\x1b" }, signal);
        await this.#send("key", report, signal);
      }
    });
  }

  /** Gives `type` the keyboard, once earlier input has been sent. Later input waits until it is done. */
  together(bytes: number, owner: AbortSignal, type: (keyboard: Keyboard) => Promise<unknown>): Promise<unknown> {
    let mayEnd = false;
    const typed = this.#add(bytes, actions.get(owner), (cleared) =>
      untilAny([cleared, owner], (signal) =>
        type({
          signal,
          hurry: this.#hurry.signal,
          untilReady: () => this.#parts.until(isReadyForInput, { need: "sample", signal, giveUp: this.#hurry.signal }),
          settle: (kind, first) => this.#settle({ kind, first }, signal, "verdict"),
          checkLength: (text) => this.#checkLength(text, signal),
          pasteNow: (text) => this.#pasteNow(text, signal),
          pressNow: (name) => this.#pressNow(parseKey(name), signal),
          press: (name) => this.#press(parseKey(name), signal),
          tellHooks: (text) => this.#send("hooks", inputBytes(text), cleared),
          mayEndProgram() {
            mayEnd = true;
          },
        }),
      ),
    );
    return typed.catch((error: RpcError) => {
      if (!mayEnd || error.reason !== "exited") throw error;
    });
  }

  /** Resolves when earlier input has been taken and the program has finished drawing. It holds up no later input. */
  async settled(signal: AbortSignal): Promise<void> {
    await unlessAborted(this.#queue.drained(), signal);
    // A program may be killed, or stuck, in the middle of a frame.
    await this.#parts.until(
      (state, began) =>
        hasSettled(state, began) && (!state.verdict.summary.isSynchronizing || state.now - began > MS.leftOver),
      { signal },
    );
  }

  resize(cols: number, rows: number, owner: AbortSignal): Promise<void> {
    return this.#inTurn(0, owner, () => this.#parts.session.resize(cols, rows));
  }

  /** Answers a query at once, ahead of paced input. The session writes each paste whole, so this cannot land inside one. */
  reply(text: string, to: "query" | "hook"): void {
    if (this.#waitingReplies >= MAX_WAITING_REPLIES) return;
    this.#waitingReplies++;
    const { session } = this.#parts;
    const send = async (): Promise<void> => {
      // A program may ask before its device has finished opening.
      const { answersQueries } = session.channel ?? (await session.opened);
      if (to === "hook" || !answersQueries) await session.write(inputBytes(text));
    };
    void ignorable(send().finally(() => this.#waitingReplies--));
  }

  async #pasteNow(text: string, signal: AbortSignal): Promise<boolean> {
    const { screen, lineEnd } = this.#parts;
    const { bracketedPaste } = await screen.modes();
    const whole = text.replace(/\r\n?|\n/g, lineEnd);
    const sent = bracketedPaste ? PASTE_START + disarmPaste(whole) + PASTE_END : whole;
    await this.#send(bracketedPaste ? "bracketed paste" : "bare paste", inputBytes(sent), signal);
    return bracketedPaste;
  }

  async #press(key: Key, signal: AbortSignal): Promise<Probe> {
    const probe = await this.#settle({ kind: "key", first: encodeKey(key, PLAIN_KEYS).charAt(0) }, signal);
    await this.#pressNow(key, signal);
    return probe;
  }

  async #pressNow(key: Key, signal: AbortSignal): Promise<void> {
    const sequence = encodeKey(key, (await this.#parts.screen.modes()).keys);
    const kind = sequence === "\x1b" ? "escape" : key.name === "enter" ? "enter" : "key";
    await this.#send(kind, inputBytes(sequence), signal);
  }

  /** The kernel would drop the rest of a line that is too long, and say nothing. */
  async #checkLength(text: string, signal: AbortSignal): Promise<void> {
    const { session, until } = this.#parts;
    const limit = session.channel?.lineLimit ?? Infinity;
    if (this.#lineBytes + 3 * text.length < limit) return;
    const lengths = text
      .split(/\r\n?|\n/)
      .map((line, at) => inputBytes(line).length + (at === 0 ? this.#lineBytes : 0));
    const length = lengths.find((each) => each >= limit);
    if (length === undefined) return;
    const state = await until((state, began) => isReadyForInput(state, began) && state, { signal });
    if (!state || editsOwnLine(state)) return;
    const problem = `the program may read whole lines, and its terminal holds at most ${limit - 1} bytes of one`;
    throw new RpcError("invalid", `Nothing was sent, because ${problem}. This line would have ${length}`);
  }

  #interrupt(owner: AbortSignal): Promise<void> {
    const { session, screen, sampler, until } = this.#parts;
    const cutsPaste = this.#writing === "bracketed paste";
    const interrupted = new RpcError("aborted", "Ctrl-C overtook this input");
    const wasBlocked = session.queuedBytes > 0;
    this.#queue.clear(interrupted);
    if (wasBlocked) session.discardInput(interrupted);
    return this.#inTurn(1, owner, async (signal) => {
      // Give the program a moment to read the key before this one. That is too short for a person to notice.
      await until((state) => wasBlocked || hasReadInput(state), { need: "sample", signal, withinMs: MS.frame });
      session.discardInput(interrupted);
      // The screen may be busy with a flood, so this goes by the modes that it has last told of. A terminal that hands
      // over whole lines interrupts only for the plain byte, whatever those are.
      const keys = (!sampler.state.sample?.kernel.isCanonical && screen.lastModes?.keys) || PLAIN_KEYS;
      // Inside an open bracket, a program would take the key as more text.
      await this.#send(
        "interrupt",
        inputBytes((cutsPaste ? PASTE_END : "") + encodeKey(parseKey("ctrl+c"), keys)),
        signal,
      );
    });
  }

  /** Input that is still waiting when its owner goes is not sent. */
  #inTurn<Value>(bytes: number, owner: AbortSignal, step: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    return this.#add(bytes, actions.get(owner), (cleared) => untilAny([cleared, owner], step));
  }

  #add<Value>(
    bytes: number,
    action: Action | undefined,
    step: (cleared: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    return this.#queue.add(bytes, (cleared) => {
      this.#action = action;
      return step(cleared);
    });
  }

  #pause(withinMs: number, signal: AbortSignal, giveUp?: AbortSignal): Promise<unknown> {
    return this.#parts.until(never, { need: "event", signal, giveUp, withinMs });
  }

  /** Waits until the program will take `next` apart from the input before it. It resolves the last probe. */
  async #settle(next: Next, signal: AbortSignal, need: "sample" | "verdict" = "sample"): Promise<Probe> {
    const { until, sampler } = this.#parts;
    const latest = sampler.clock.elapsed() + (SIGNAL_KEY_WAIT_MS.get(next.first) ?? Infinity);
    const giveUp = this.#hurry.signal;
    const wait = (condition: typeof isReadyForInput): Promise<unknown> =>
      until((state, began) => condition(state, began) || state.now >= latest, { need, signal, giveUp });
    const probe = (): Probe => sampler.state.sample?.kernel ?? {};
    await wait(isReadyForInput);

    // A raw terminal would hand over the unread input and this in one read, and the program would take an Enter as text.
    if (probe().hasUnreadInput && probe().isCanonical === false && next.kind !== "raw") {
      await wait(hasReadOrNeverWill);
      if (!probe().hasUnreadInput) await wait(isReadyForInput);
      else if (next.first === "\r") {
        const problem = "Enter was not sent: the program has not read the input before it";
        throw new RpcError("timeout", problem, undefined, "unread-input");
      }
    }
    const { readAt = -Infinity } = sampler.state.input;
    const leftMs = Math.min(readAt + gapMsBefore(next, sampler.state), latest) - sampler.clock.elapsed();
    if (leftMs > 0) await this.#pause(leftMs, signal, giveUp);
    return probe();
  }

  async #send(kind: InputKind, bytes: Uint8Array, signal: AbortSignal, isPerson = false): Promise<void> {
    const { session, sampler, until } = this.#parts;
    signal.throwIfAborted();
    if (bytes.length === 0) return;
    this.#writing = kind;
    if (this.#action) this.sent.emit(this.#action, kind, bytes);
    // In kitty's protocol, the bytes of an Enter hold no line ending.
    const lineEnd = kind === "enter" ? bytes.length - 1 : Math.max(bytes.lastIndexOf(CR), bytes.lastIndexOf(LF));
    const dropsLine = kind === "interrupt" || kind === "hooks" || LINE_DROPPERS.includes(bytes.at(-1) as number);
    this.#lineBytes = dropsLine ? 0 : lineEnd === -1 ? this.#lineBytes + bytes.length : bytes.length - lineEnd - 1;
    sampler.dispatch({
      type: "input",
      kind,
      hasEnter: lineEnd !== -1,
      personsKeys: isPerson ? textOf(bytes) : undefined,
    });
    try {
      await session.write(bytes);
    } finally {
      this.#writing = undefined;
    }
    // The gap after these counts from when the program read them, so find that out even if no input is waiting.
    if (kind === "bare paste" || kind === "escape") void until(hasReadOrNeverWill, { need: "sample" });
  }
}

const hasReadInput = ({ sample }: DriverState): boolean => !sample?.kernel.hasUnreadInput;

const hasReadOrNeverWill = (state: DriverState): boolean =>
  hasReadInput(state) || state.now - state.input.at >= UNREAD_TIMEOUT_MS;

/** How long after the program has read the last input it will take `next` apart from that. */
function gapMsBefore({ kind, first }: Next, { input, sample, program }: DriverState): number {
  const probe = sample?.kernel ?? {};
  if (input.kind === "escape") return CONTINUES_SEQUENCE.has(first) ? MS.escapeBeforeSequence : MS.escape;
  // A program cannot tell a burst of text from typing if the terminal hands over whole lines. Nor does a line editor,
  // which sleeps until its next key and leaves Ctrl-C to the terminal.
  const mayTimeKeys = !probe.isCanonical && !(canOnlyRead(probe) && probe.sendsSignals);
  if (kind === "key" && (input.kind === "raw" || input.kind === "bare paste") && mayTimeKeys)
    return gapMsOf(program.profile, "textGapMs");
  const hasTimers = probe.reading !== undefined && !canOnlyRead(probe);
  return first === "\r" && input.kind === "bracketed paste" && hasTimers ? gapMsOf(program.profile, "pasteGapMs") : 0;
}
