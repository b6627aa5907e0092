import type { Actor, CommandMark, TimelineEntry } from "@pstdio/contract";
import { textOf } from "@pstdio/plumbing/bytes";
import { isFocusReport, PASTE_END, PASTE_START } from "@pstdio/terminal-rules/screen";
import type { Clock } from "../clock.ts";
import type { InputKind } from "../driver/events.ts";
import type { Action } from "../driver/input/action.ts";
import { DOES_NOTHING, DROPS_LINE, ENTER, TOKEN } from "../driver/persons-line.ts";
import type { History, NumberedEntry } from "../history/store.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { InputEcho } from "../screen/input-watch.ts";
import type { Size } from "../session/fan-out.ts";
import type { ShellMarks } from "../session/shell-marks.ts";
import { commandIn, MAX_TEXT_CHARS, shownText, type Typed } from "./shown-text.ts";

/** A pause of this length ends a burst of keys, and is ample for the echo of a line. */
const BURST_MS = 1500;
/** Only the start of a long input can become an entry's text. */
const MAX_TYPED_CHARS = 4 * MAX_TEXT_CHARS;
/** How many entered lines are remembered, in case a shell is yet to run them. */
const MAX_LINES_AHEAD = 64;
/** A key in kitty's protocol, which may be a character. */
const ENCODED_KEY = /^\x1b\[[\d;:]+u$/;

/** The entry that is taking input, or waiting for its echo. What was typed never leaves memory. */
interface Open extends NumberedEntry, Typed {
  action: Action;
  /** Whether any key may have been a character of a secret. */
  hasCharacters: boolean;
  isInPaste: boolean;
  isEnded: boolean;
  /** Whether it entered a line at a shell's prompt. */
  wasAtPrompt: boolean;
  sends: number;
}

/** A line that was entered, and that a shell may run. */
interface Line {
  from: Open;
  text: string;
  isAtPrompt: boolean;
}

interface Parts {
  history: History | undefined;
  screen: LiveScreen;
  marks: ShellMarks;
  clock: Clock;
  seq(): number;
  size: Size;
}

/**
 * Records who did what to one session. An entry is stored when it begins, and again when it gains its text or its exit
 * code. Nothing waits for the recorder: it puts its questions to the screen in order with the output, and moves on.
 */
export class Recorder {
  readonly #parts: Parts;
  #count = 0;
  #size: Size;
  #open: Open | undefined;
  #lines: Line[] = [];
  #isAtPrompt = false;
  /** The command that each shell is running, by the shell's secret. An adopted shell runs inside another's command. */
  readonly #running = new Map<string | undefined, Promise<NumberedEntry | undefined>>();
  readonly #pending = new Set<Promise<unknown>>();
  readonly #answers = new WeakMap<Action, NumberedEntry>();
  #cancelPause: (() => void) | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#size = parts.size;
  }

  /** Records an action that sends no input. */
  note(kind: "resize" | "signal" | "approval", by: Actor, text: string): void {
    this.#add({ kind, by, ...this.#now(), text: text.slice(0, MAX_TEXT_CHARS) });
  }

  /** A view sets the size whenever it gets the focus, so only a change is recorded. */
  resized(by: Actor, { cols, rows }: Size): void {
    if (cols !== this.#size.cols || rows !== this.#size.rows) this.note("resize", by, `${cols}x${rows}`);
    this.#size = { cols, rows };
  }

  /** Keeps the timeline open for work that may yet record something, though the program ends meanwhile. */
  during<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#pending.delete(settled);
    const settled: Promise<unknown> = work.then(forget, forget);
    this.#pending.add(settled);
    return work;
  }

  /** Gives an answer its text. The options are as they were read from the screen. */
  chose(action: Action, chosen: Promise<string | string[] | null>): void {
    void this.during(
      chosen.then((options) => {
        const answer = this.#answers.get(action);
        if (answer && options) this.#amend(answer, { text: [options].flat().join(", ").slice(0, MAX_TEXT_CHARS) });
      }),
    );
  }

  /** Records input. Call it just before the input is written. */
  sent(action: Action, kind: InputKind, bytes: Uint8Array): void {
    const keys = kind === "hooks" ? "" : textOf(bytes.subarray(0, MAX_TYPED_CHARS));
    if (isFocusReport(keys)) return;
    const open = this.#open && continues(this.#open, action) ? this.#open : this.#begin(action);
    open.action = action;
    open.sends++;
    if (action.kind === "input") {
      for (const [key] of keys.matchAll(TOKEN)) this.#press(open, key);
      if (bytes.length > MAX_TYPED_CHARS) open.isInPaste = false;
      if (bytes.length > MAX_TYPED_CHARS && bytes.at(-1) === 0x0d) this.#press(open, "\r");
    } else open.isEnded ||= kind === "enter";
    this.#cancelPause?.();
    this.#cancelPause = this.#parts.clock.after(BURST_MS, () => this.#paused(open));
  }

  /** Records a shell's mark. Call it after the output before the mark has gone to the screen. */
  marked(mark: CommandMark, secret: string | undefined): void {
    if (mark.type === "folder" || (mark.type === "start" && this.#running.has(secret))) return;
    this.#isAtPrompt = mark.type === "end";
    if (mark.type === "start") this.#running.set(secret, this.during(this.#started()));
    else this.#ended(this.#running.get(secret) ?? this.#unmarked(), mark.exitCode);
    if (mark.type === "end") this.#forget(secret);
    for (const line of this.#lines) line.isAtPrompt = false;
  }

  /** Resolves when all that has happened is stored. It gives the open entry, with the text that it has so far. */
  async latest(): Promise<NumberedEntry | undefined> {
    const open = this.#open;
    const [echo] = await Promise.all([open && this.#read("keep"), ...this.#pending]);
    const text = open && echo && textFor(open, echo);
    return open && text ? { number: open.number, entry: { text, ...open.entry } } : undefined;
  }

  /** `exitCode` is the shell's own, if it ended by itself, and so that of a command such as `exit 3`. */
  async end(exitCode: number | null): Promise<void> {
    this.#close("end");
    const last = [...this.#running.values()].at(-1);
    if (last && exitCode !== null) this.#ended(last, exitCode);
    this.#lines = [];
    await Promise.all(this.#pending);
  }

  #now(): Pick<TimelineEntry, "at" | "seq"> {
    return { at: this.#parts.clock.now(), seq: this.#parts.seq() };
  }

  #add(entry: TimelineEntry): NumberedEntry {
    const number = this.#count++;
    this.#parts.history?.record({ number, entry });
    return { number, entry };
  }

  #amend(numbered: NumberedEntry, change: Partial<TimelineEntry>): void {
    numbered.entry = { ...numbered.entry, ...change };
    this.#parts.history?.record({ number: numbered.number, entry: numbered.entry });
  }

  #read(then: "begin" | "keep" | "end"): Promise<InputEcho | undefined> {
    return this.#parts.screen.ask("readInput", then).catch(() => undefined);
  }

  #begin(action: Action): Open {
    this.#close(isWatched(action) ? "begin" : "end");
    const { kind, by, given = "" } = action;
    const text = given.slice(0, MAX_TYPED_CHARS).replace(/\r\n?/g, "\n").trim();
    const flags = { isEdited: false, hasCharacters: true, isInPaste: false, isEnded: false, wasAtPrompt: false };
    const open: Open = { ...this.#add({ kind, by, ...this.#now() }), ...flags, action, text, sends: 0 };
    if (kind === "input") open.hasCharacters = false;
    else if (kind === "answer") this.#answers.set(action, open);
    else this.#entered(open, text);
    this.#open = open;
    return open;
  }

  #press(open: Open, key: string): void {
    if (key === PASTE_START || key === PASTE_END) open.isInPaste = key === PASTE_START;
    const isEnter = ENTER.test(key);
    // Ctrl-U only corrects a line, whereas Ctrl-C and Escape give it up.
    const isInterrupt = DROPS_LINE.test(key) && key !== "\x15";
    open.isEnded = !open.isInPaste && (isEnter || isInterrupt || key === "\x1b");
    if (isEnter && !open.isInPaste) this.#entered(open, open.text.slice(open.text.lastIndexOf("\n") + 1));
    if (isInterrupt) this.#lines = [];
    else if (key === "\x7f" || key === "\b") open.text = open.text.slice(0, -1);
    else if (isEnter || !/\p{Cc}/u.test(key))
      open.text = (open.text + (isEnter ? "\n" : key)).slice(0, MAX_TYPED_CHARS);
    else open.isEdited ||= !DOES_NOTHING.test(key);
    open.hasCharacters ||= !key.startsWith("\x1b") || ENCODED_KEY.test(key);
  }

  #entered(from: Open, text: string): void {
    if (this.#parts.marks.secret === undefined) return;
    from.wasAtPrompt ||= this.#isAtPrompt;
    if (this.#lines.push({ from, text, isAtPrompt: this.#isAtPrompt }) > MAX_LINES_AHEAD) this.#lines.shift();
  }

  /** Ends the open entry, and gives what the screen showed of it. */
  #close(then: "begin" | "end", isCommand = false): Promise<InputEcho | undefined> {
    const open = this.#open;
    this.#open = undefined;
    this.#cancelPause?.();
    if (then === "end" && !(open && isWatched(open.action))) return Promise.resolve(undefined);
    return this.during(
      this.#read(then).then((echo) => {
        const text = open && echo && textFor(open, echo, isCommand);
        if (open && text) this.#amend(open, { text });
        return echo;
      }),
    );
  }

  /**
   * A pause ends an entry only where that cannot count the characters of a secret, however slowly it is typed. On the
   * normal screen, a line that is still being typed stays one entry.
   */
  #paused(open: Open): void {
    if (open.isEnded || !open.hasCharacters) {
      // An arrow key at a prompt may have recalled a line that is yet to be entered.
      if (open.isEnded || !this.#isAtPrompt) void this.#close("end");
      return;
    }
    const { sends } = open;
    void this.during(
      this.#read("keep").then((echo) => {
        if (this.#open !== open || open.sends !== sends || !echo?.isAlternate) return;
        if ((echo.hasLeftRow && !echo.isSecret) || textFor(open, echo)) return this.#close("end");
        return undefined;
      }),
    );
  }

  /** Finds whose line a shell has begun to run. */
  async #started(): Promise<NumberedEntry | undefined> {
    const lines = [...this.#lines];
    const atPrompt = lines.filter(({ isAtPrompt }) => isAtPrompt);
    const now = this.#now();
    const open = this.#open;
    // Keys that are being typed ahead stay one entry, which may be a secret that the command is about to ask for.
    const isOpenLine = atPrompt.some(({ from }) => from === open);
    if (isOpenLine) void this.#close("end", true);
    const above = await this.#parts.screen.ask("textToCursor").catch(() => "");
    const shown = ({ text }: Line): string | undefined => commandIn(above, text);
    // A line that was typed ahead without an echo may be a password, and any line may happen to be a command's end.
    const typedAhead = (): Line | undefined =>
      lines
        .filter((each) => (each.from.wasAtPrompt || each.from.entry.text !== undefined) && shown(each))
        .sort((a, b) => b.text.length - a.text.length)[0];
    const line = atPrompt.length > 0 ? (atPrompt.find(shown) ?? atPrompt.at(-1)) : typedAhead();
    if (!line) {
      // A line that was edited while it was typed ahead cannot be told from the others.
      const by = lines.at(-1)?.from.entry.by;
      return by && this.#add({ kind: "command", by, ...now });
    }
    return this.#asCommand(line, shown(line), now);
  }

  /** A plain POSIX shell marks only the end of a command that was typed, and so does any shell after a syntax error. */
  #unmarked(): Promise<NumberedEntry | undefined> {
    const line = this.#lines.find(({ isAtPrompt }) => isAtPrompt);
    const isCommand = line && (line.from.isEdited || !/^\s*(?:#|$)/.test(line.text));
    return Promise.resolve(isCommand ? this.#asCommand(line, undefined, this.#now()) : undefined);
  }

  #asCommand(line: Line, text: string | undefined, now: Pick<TimelineEntry, "at" | "seq">): NumberedEntry {
    this.#lines.splice(0, this.#lines.indexOf(line) + 1);
    const { from } = line;
    const { kind, by } = from.entry;
    // One write may hold several commands.
    if (kind === "command") return this.#add({ kind, by, ...now, ...(text && { text }) });
    const isTyped = kind === "input";
    if (isTyped || text)
      this.#amend(from, { ...(isTyped && { kind: "command" }), ...(text && !from.isEdited && { text }) });
    return from;
  }

  /** Forgets a shell's command. Any adopted shell inside it has gone too, and its command gets no exit code. */
  #forget(secret: string | undefined): void {
    const secrets = [...this.#running.keys()];
    for (const inner of this.#running.has(secret) ? secrets.slice(secrets.indexOf(secret) + 1) : []) {
      this.#ended(this.#running.get(inner));
      this.#running.delete(inner);
    }
    this.#running.delete(secret);
  }

  #ended(command: Promise<NumberedEntry | undefined> | undefined, exitCode?: number): void {
    const endSeq = this.#parts.seq();
    // Keys for a program that has ended, such as a pager's, are no part of the next line.
    if (this.#open && (this.#open.isEnded || this.#open.entry.kind === "input")) void this.#close("end");
    const ending = { endSeq, ...(exitCode !== undefined && { exitCode }) };
    if (command) void this.during(command.then((ended) => ended && this.#amend(ended, ending)));
  }
}

/** Keys join the entry before them if they come from the same guest, and it has not been ended. */
function continues({ action, isEnded }: Open, next: Action): boolean {
  if (action === next) return true;
  const [one, other] = [action.by, next.by];
  const isSame = one.appId === other.appId && one.person === other.person && one.operator === other.operator;
  return isSame && !isEnded && action.kind === "input" && next.kind === "input";
}

/** The text of a `run` is read at the shell's mark, and that of an answer from its menu, so neither needs its echo. */
function isWatched({ kind }: Action): boolean {
  return kind === "input" || kind === "submit";
}

function textFor(open: Open, echo: InputEcho, isCommand = false): string | undefined {
  if (!isWatched(open.action) || open.entry.text !== undefined) return undefined;
  return shownText(echo, { text: open.text.trim(), isEdited: open.isEdited }, isCommand);
}
