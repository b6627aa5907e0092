import { RUN_OUTPUT_BYTES } from "@pstdio/contract";
import { fromCharacterStart, textOf } from "@pstdio/plumbing/bytes";
import { SHELL_MARK_OSC } from "@pstdio/terminal-rules/screen";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { Terminal } from "@xterm/headless";
import { MarkReader } from "../../session/shell-marks.ts";
import { type InputPlace, textBeforeCursor } from "../input-place.ts";
import { boxTop, replyIn } from "../replies/reply-text.ts";
import type { ReplyWatch } from "../replies/reply-watch.ts";
import { Capture, type CapturedText } from "./capture.ts";
import { Transcript } from "./transcript.ts";
import { type TurnStart, type TurnText, turnText, withoutPrompt } from "./turn-text.ts";

/** How much of a turn's end is searched for `until`. The client is sent it again at each change. */
const SEARCHABLE_CHARS = 200_000;
/** The most lines that a prompt has above the one that is typed on. */
const PROMPT_HEAD_LINES = 2;

export interface TurnRequest {
  input: string;
  /** A `"run"` takes one command's exact output, with any that it wiped off the screen. */
  kind: "submit" | "run";
  /** The state of the shell's marks, if it has any. */
  shell?: { secret: string; number: number; isAtPrompt: boolean };
}

export interface TurnReading extends TurnText {
  truncated: boolean;
}

/** What the screen is showing in a turn: the answer to what was typed, a shell's command, or the prompt after one. */
interface Stage {
  kind: "typed" | "command" | "prompt";
  capture: Capture;
  /** Present if the stage began on the alternate screen, where a program that was killed has left the shell. */
  alternate?: Capture;
}

interface Parts {
  terminal: Terminal;
  transcript: Transcript;
  replies: ReplyWatch;
  place(): InputPlace | undefined;
  /** What the menu on the screen says above its options. */
  dialog(): string | undefined;
}

/** Follows the text of a screen's latest turn. In a shell with marks, that is what lies between them. */
export class TurnWatch {
  readonly #terminal: Terminal;
  readonly #transcript: Transcript;
  readonly #replies: ReplyWatch;
  readonly #dialog: Parts["dialog"];
  readonly #place: () => InputPlace | undefined;
  /**
   * The upper lines of the program's prompt. They are taken from its first prompt, since later they look like output.
   */
  #promptHead: string[] | undefined;
  #turn: Turn | undefined;
  #alternateTranscript: Transcript | undefined;

  constructor({ terminal, transcript, replies, place, dialog }: Parts) {
    this.#terminal = terminal;
    this.#replies = replies;
    this.#dialog = dialog;
    this.#transcript = transcript;
    this.#place = place;
    terminal.parser.registerOscHandler(SHELL_MARK_OSC, (body) => {
      const mark = this.#turn?.marks?.read(body);
      if (this.#turn && mark && mark.kind !== "words") this.#enter(this.#turn, mark.kind);
      return false;
    });
  }

  begin(request: TurnRequest): void {
    const { input, shell } = request;
    if (this.#turn) dispose(this.#turn.stage);
    this.#replies.beginTurn();
    const capture = new Capture(this.#transcript, { from: "top", maxBytes: RUN_OUTPUT_BYTES, keepsWiped: false });
    const isAlternate = this.#isAlternate;
    const { lines, cursorLine } = isAlternate ? this.#screenAlone() : capture.read();
    const isLineEditor = shell?.isAtPrompt === true || this.#place() === "prompt";
    if (isLineEditor) this.#promptHead ??= lines.slice(0, cursorLine).slice(-PROMPT_HEAD_LINES);
    const promptHead = this.#promptHead ?? [];
    const start = {
      lines: lines.map((line) => line.trimEnd()),
      prompt: textBeforeCursor(this.#terminal),
      promptHead,
      isLineEditor,
      input,
    };
    const marks = shell && new MarkReader(shell.secret, shell.number);
    this.#turn = {
      request,
      start,
      marks,
      beganOnAlternate: isAlternate,
      stage: { kind: "typed", capture },
      earlier: "",
      isCut: false,
    };
  }

  /** `hasEcho` says whether the program showed the input as it was typed. */
  read(hasEcho: boolean): TurnReading | undefined {
    const turn = this.#turn;
    if (!turn) return undefined;
    const { start, stage, earlier } = turn;
    const isScreenOnly = this.#isAlternate || (turn.beganOnAlternate && stage.kind === "typed");
    const captured = isScreenOnly && !stage.alternate ? this.#screenAlone() : this.#captured(stage);
    const now = { ...captured, beforeCursor: textBeforeCursor(this.#terminal), isAtPrompt: this.#place() === "prompt" };
    let text: TurnText;
    let { isCut } = captured;
    if (stage.kind === "typed") {
      text = turnText(start, { ...now, cols: this.#terminal.cols, hasEcho });
      const reply = start.isLineEditor ? undefined : this.#reply(start, captured, hasEcho);
      if (reply) {
        // Only the reply has the text that has scrolled out of the alternate screen.
        const searchable = this.#isAlternate ? `${reply.text}\n${text.searchable}` : text.searchable;
        [text, isCut] = [{ ...text, text: reply.text, searchable }, reply.isCut];
      }
    } else {
      const printed =
        stage.kind === "command"
          ? withoutPrompt({ prompt: "", promptHead: [], isLineEditor: false }, now).join("\n")
          : "";
      const shown = now.lines.map((line, at) => line.padEnd(at === now.cursorLine ? now.beforeCursor.length : 0));
      text = { text: earlier + printed, searchable: earlier + shown.join("\n"), mayRepeatInput: false };
    }
    const whole = lastBytes(text.text);
    return {
      text: turn.request.kind === "run" ? whole.replace(/\n$/, "") : tidied(whole),
      searchable: text.searchable.slice(-SEARCHABLE_CHARS),
      mayRepeatInput: text.mayRepeatInput,
      truncated: turn.isCut || whole !== text.text || (isCut && stage.kind !== "prompt"),
    };
  }

  get #isAlternate(): boolean {
    return this.#terminal.buffer.active.type === "alternate";
  }

  /** The answer of a program that holds a conversation above an input box, as a coding agent does. */
  #reply(start: TurnStart, shown: CapturedText, hasEcho: boolean): { text: string; isCut: boolean } | undefined {
    const hasWorked = this.#replies.hasWorkedInTurn;
    const isAlternate = this.#isAlternate;
    if (!hasWorked && !isAlternate) return undefined;
    if (isAlternate) this.#replies.catchUp();
    const { pane } = this.#replies;
    const { buffer, cols, rows } = this.#terminal;
    const lines = isAlternate ? pane.lines : shown.lines;
    const cursorLine = isAlternate ? lines.length - rows + buffer.active.cursorY : shown.cursorLine;
    const screen = { lines, cursorLine, cols, place: this.#place(), dialog: this.#dialog() };
    // Any other full-screen program, such as an editor, has only its screen to give.
    const isConversation =
      hasWorked || (hasEcho && screen.place === "field" && (pane.departed.length > 0 || pane.gapAt >= 0));
    if (!isConversation) return undefined;

    const reply = replyIn(start, screen);
    const isCut = isAlternate ? pane.gapAt >= (reply?.from ?? 0) : shown.isCut;
    if (reply) return { text: reply.lines.join("\n"), isCut };
    const above = { ...shown, lines: lines.slice(0, boxTop(lines, screen)), cursorLine: -1 };
    return { text: turnText(start, { ...above, beforeCursor: "", isAtPrompt: false, cols, hasEcho }).text, isCut };
  }

  #enter(turn: Turn, kind: "command" | "prompt"): void {
    const { stage, request, start } = turn;
    this.#promptHead = undefined;
    // Bash marks each line of a command that has several. And what follows a run's prompt is not part of that run.
    if (kind === stage.kind || (request.kind === "run" && stage.kind === "prompt")) return;
    if (kind === "prompt") {
      const captured = this.#captured(stage);
      const now = { ...captured, beforeCursor: "", isAtPrompt: false, cols: this.#terminal.cols, hasEcho: true };
      // With no mark of a command, the text is a syntax error, or the last words of a program that was running.
      const printed =
        stage.kind === "command" ? captured.lines.join("\n") : `${turnText(start, now).text}\n`.replace(/^\n/, "");
      const all = turn.earlier + printed;
      turn.earlier = lastBytes(all);
      turn.isCut ||= captured.isCut || turn.earlier !== all;
    }
    dispose(stage);
    const options = { from: "cursor", maxBytes: RUN_OUTPUT_BYTES, keepsWiped: request.kind === "run" } as const;
    turn.stage = { kind, capture: new Capture(this.#transcript, options) };
    if (!this.#isAlternate) return;
    this.#alternateTranscript ??= new Transcript(this.#terminal, "alt");
    turn.stage.alternate = new Capture(this.#alternateTranscript, options);
  }

  #captured({ capture, alternate }: Stage): CapturedText {
    return ((this.#isAlternate && alternate) || capture).read();
  }

  /** Captures only what is on the screen, since the alternate screen has no scrollback. */
  #screenAlone(): CapturedText {
    const { active } = this.#terminal.buffer;
    const lines: string[] = [];
    let cursorLine = 0;
    for (let y = 0; y < this.#terminal.rows; y++) {
      const row = active.getLine(active.baseY + y);
      const head = (row?.isWrapped && lines.pop()) || "";
      if (y === active.cursorY) cursorLine = lines.length;
      lines.push(head + row?.translateToString(true));
    }
    return { lines, cursorLine, isCut: false, wasWiped: false };
  }
}

interface Turn {
  request: TurnRequest;
  start: TurnStart;
  marks: MarkReader | undefined;
  beganOnAlternate: boolean;
  stage: Stage;
  /** The text of the stages that have ended. */
  earlier: string;
  isCut: boolean;
}

function dispose({ capture, alternate }: Stage): void {
  capture.dispose();
  alternate?.dispose();
}

function lastBytes(text: string): string {
  const bytes = text.length * 3 > RUN_OUTPUT_BYTES ? inputBytes(text) : undefined;
  return bytes && bytes.length > RUN_OUTPUT_BYTES
    ? textOf(fromCharacterStart(bytes.subarray(-RUN_OUTPUT_BYTES)))
    : text;
}

/** Without blanks at the ends of its lines, or empty lines around it. */
function tidied(text: string): string {
  return text
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/^\n+/, "")
    .trimEnd();
}
