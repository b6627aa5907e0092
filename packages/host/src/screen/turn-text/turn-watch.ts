import { type CommandMark, RUN_OUTPUT_BYTES } from "@pstdio/contract";
import { fromCharacterStart, textOf } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { Terminal } from "@xterm/headless";
import { inputPlaceOn, textBeforeCursor } from "../input-place.ts";
import { isAlternate, linesOn } from "../screen-text.ts";
import { Capture } from "../transcript/capture.ts";
import { Transcript } from "../transcript/transcript.ts";
import { hiddenState } from "../xterm/internals.ts";
import { type AgentScreen, agentText } from "./agent.ts";
import type { Extractor, TurnNow, TurnText, Typing } from "./extractor.ts";
import { lineEditorText } from "./line-editor.ts";
import { type Earlier, shellText } from "./shell.ts";

/** How much of a turn's end is searched for `until`. The client is sent it again at each change. */
const SEARCHABLE_CHARS = 200_000;
/** The most lines that a prompt has above the one that is typed on. */
const PROMPT_HEAD_LINES = 2;

export interface TurnRequest {
  input: string;
  /** A `"run"` takes one command's exact output, with any that it wiped off the screen. */
  kind: "submit" | "run";
  /** The prompt at which the input began, which is an earlier one if this turn continues it. */
  firstPrompt?: string | undefined;
  /** Whether the input goes to the command of a `run`, whose own text is then still followed. */
  isAnswer?: boolean;
}

/** A turn, from its beginning or from the latest of a shell's marks in it. */
interface Turn {
  kind: TurnRequest["kind"];
  since: "typed" | "typed-on-alternate" | "start" | "end" | "enter";
  extract: Extractor;
  capture: Capture;
  /** Present if the mark came on the alternate screen, where a program that was killed has left the shell. */
  alternate?: Capture;
}

/**
 * Captures the text of a screen's latest turn. The place where the input is typed chooses a line editor's extractor or
 * an agent's. A mark shows that a shell has the terminal, so the shell's extractor takes over from there.
 */
export class TurnWatch {
  readonly #terminal: Terminal;
  readonly #transcript: Transcript;
  readonly #agent: AgentScreen;
  /** The upper lines of the program's prompt. They come from its first prompt, since later they look like output. */
  #promptHead: string[] | undefined;
  #isAtShellPrompt = false;
  /** The latest turn of each kind. A run is kept beside a later submit only if that answers its command. */
  readonly #turns = new Map<Turn["kind"], Turn>();
  #alternateTranscript: Transcript | undefined;

  constructor(terminal: Terminal, transcript: Transcript, agent: AgentScreen) {
    this.#terminal = terminal;
    this.#transcript = transcript;
    this.#agent = agent;
  }

  begin({ input, kind, firstPrompt = "", isAnswer }: TurnRequest): void {
    this.#forget("submit");
    if (!isAnswer) this.#forget("run");
    const capture = new Capture(this.#transcript, { from: "top", maxBytes: RUN_OUTPUT_BYTES, keepsWiped: false });
    const since = isAlternate(this.#terminal) ? "typed-on-alternate" : "typed";
    const { lines, cursorLine } = since === "typed" ? capture.read() : linesOn(this.#terminal);
    const { before: prompt, place } = this.#cursor();
    // Any other text that the cursor follows at the end of the output is a prompt too, unless it asks a question.
    const endsOutput = since === "typed" && lines.slice(cursorLine).join("").trim() === prompt.trim();
    const isUnknownPrompt = endsOutput && /\S/.test(prompt + firstPrompt) && (!place || !/\p{L}/u.test(prompt));
    const isLineEditor = this.#isAtShellPrompt || place === "prompt" || isUnknownPrompt;
    if (isLineEditor) this.#promptHead ??= lines.slice(0, cursorLine).slice(-PROMPT_HEAD_LINES);
    const promptHead = this.#promptHead ?? [];
    const start = { lines: lines.map((line) => line.trimEnd()), cursorLine, prompt, promptHead, input };
    const extract = isLineEditor ? lineEditorText(start, firstPrompt) : agentText(start, this.#agent);
    this.#follow({ kind, since, extract, capture });
  }

  noteMark({ type }: CommandMark): void {
    if (type === "folder") return;
    this.#isAtShellPrompt = type === "end";
    this.#promptHead = undefined;
    for (const turn of [...this.#turns.values()]) this.#passMark(type, turn);
  }

  /** A later line of a `submit` is being entered, after a shell's prompt has come back. */
  noteEnter(): void {
    const turn = this.#turns.get("submit");
    if (turn?.since !== "end" && turn?.since !== "enter") return;
    const earlier = this.#textBefore("end", turn);
    // The last line holds a prompt for the rest of a command, and what was typed at it.
    const text = turn.since === "enter" ? earlier.text.replace(/[^\n]*$/, "") : earlier.text;
    this.#restart(turn, "enter", { ...earlier, text });
  }

  #passMark(type: "start" | "end", turn: Turn): void {
    // Bash marks each line of a command that has several. And what follows a run's prompt is not part of that run.
    if (type === turn.since || (turn.kind === "run" && turn.since === "end")) return;
    this.#restart(turn, type, this.#textBefore(type, turn));
  }

  #restart(turn: Turn, since: "start" | "end" | "enter", earlier: Earlier): void {
    const extract = shellText(since, earlier);
    const options = { from: "cursor", maxBytes: RUN_OUTPUT_BYTES, keepsWiped: turn.kind === "run" } as const;
    const next: Turn = { kind: turn.kind, since, extract, capture: new Capture(this.#transcript, options) };
    this.#follow(next);
    if (!isAlternate(this.#terminal)) return;
    this.#alternateTranscript ??= new Transcript(this.#terminal, "alt");
    next.alternate = new Capture(this.#alternateTranscript, options);
  }

  read(typing: Typing, isRun: boolean): TurnText | undefined {
    const [turn, terminal] = [this.#turns.get(isRun ? "run" : "submit"), this.#terminal];
    if (!turn) return undefined;
    const capture = isAlternate(terminal) || turn.since === "typed-on-alternate" ? turn.alternate : turn.capture;
    // Nothing scrolls off the alternate screen, so without a capture of it the screen is all that there is.
    const shown = capture?.read() ?? { ...linesOn(terminal), isCut: false, wasWiped: false };
    const whole = withinLimit(turn.extract({ ...shown, ...typing, cols: terminal.cols, cursor: this.#cursor() }));
    const text = turn.kind === "run" ? whole.text.replace(/\n$/, "") : tidied(whole.text);
    return { ...whole, text, searchable: whole.searchable.slice(-SEARCHABLE_CHARS) };
  }

  /** What the turn keeps of its text up to a mark. */
  #textBefore(mark: "start" | "end", { since, extract, capture, alternate }: Turn): Earlier {
    const isTyped = since === "typed" || since === "typed-on-alternate";
    if (isTyped && mark === "start") return { text: "", truncated: false };
    const shown = ((isAlternate(this.#terminal) && alternate) || capture).read();
    const ended = extract({ ...shown, cols: this.#terminal.cols, hasEcho: true });
    // With no mark of a command, the text is a syntax error, or the last words of a program that was running.
    const { text, truncated } = withinLimit(isTyped && ended.text ? { ...ended, text: `${ended.text}\n` } : ended);
    return { text, truncated };
  }

  #follow(turn: Turn): void {
    this.#forget(turn.kind);
    this.#turns.set(turn.kind, turn);
  }

  #forget(kind: Turn["kind"]): void {
    const turn = this.#turns.get(kind);
    turn?.capture.dispose();
    turn?.alternate?.dispose();
    this.#turns.delete(kind);
  }

  #cursor(): NonNullable<TurnNow["cursor"]> {
    const terminal = this.#terminal;
    return {
      before: textBeforeCursor(terminal),
      place: inputPlaceOn(terminal, !hiddenState(terminal).cursor.isHidden),
    };
  }
}

/** Drops the start of a text that is too long. */
function withinLimit(whole: TurnText): TurnText {
  const bytes = whole.text.length * 3 > RUN_OUTPUT_BYTES ? inputBytes(whole.text) : undefined;
  if (!bytes || bytes.length <= RUN_OUTPUT_BYTES) return whole;
  return { ...whole, text: textOf(fromCharacterStart(bytes.subarray(-RUN_OUTPUT_BYTES))), truncated: true };
}

/** Without blanks at the ends of its lines, or empty lines around it. */
function tidied(text: string): string {
  const lines = text.split("\n").map((line) => line.trimEnd());
  return lines.join("\n").replace(/^\n+/, "").trimEnd();
}
