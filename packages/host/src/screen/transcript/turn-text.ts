import type { IMarker, Terminal } from "@xterm/headless";

/** Remembers the screen at the start of a turn, and follows it as it scrolls. */
export class TurnWatch {
  readonly #terminal: Terminal;
  readonly #start: TurnStart;
  /** On the last line that had scrolled off, since erasing the screen would remove a marker that was on it. */
  readonly #above: IMarker | undefined;
  readonly #beganOnAlternate: boolean;

  constructor(terminal: Terminal, input: string) {
    const { active } = terminal.buffer;
    this.#terminal = terminal;
    this.#beganOnAlternate = active.type === "alternate";
    this.#above = active.baseY > 0 ? terminal.registerMarker(-active.cursorY - 1) : undefined;
    const { lines, cursor } = this.#linesFrom(active.baseY);
    this.#start = { lines, prompt: cursor.before, input };
  }

  read(hasEcho: boolean): TurnText {
    const { active } = this.#terminal.buffer;
    const followsScroll = active.type === "normal" && !this.#beganOnAlternate;
    const first = followsScroll ? (this.#above?.line ?? -1) + 1 : active.baseY;
    return turnText(this.#start, { ...this.#linesFrom(first), cols: this.#terminal.cols, hasEcho });
  }

  dispose(): void {
    this.#above?.dispose();
  }

  #linesFrom(first: number): { lines: string[]; cursor: { line: number; before: string } } {
    const { active } = this.#terminal.buffer;
    const joined: string[] = [];
    let cursor = { line: 0, before: "" };
    for (let y = first; y < active.length; y++) {
      const row = active.getLine(y);
      const head = (row?.isWrapped && joined.pop()) || "";
      if (y === active.baseY + active.cursorY) {
        cursor = { line: joined.length, before: head + row?.translateToString(false, 0, active.cursorX) };
      }
      joined.push(head + row?.translateToString(true));
    }
    const lines = joined.map((line) => line.trimEnd());
    while (lines.at(-1) === "") lines.pop();
    return { lines, cursor };
  }
}

/** The screen before a turn, and what was then typed. Lines are whole, not cut at the screen's width. */
export interface TurnStart {
  lines: string[];
  /** What stood before the cursor. */
  prompt: string;
  input: string;
}

export interface TurnText {
  /** What the turn has printed. */
  text: string;
  /** The same, and a prompt that has come back, with the blank before its cursor. */
  searchable: string;
  /** The program took its echo away, so a copy of the input in the text may be that echo in another place. */
  mayRepeatInput: boolean;
}

interface Now {
  lines: string[];
  cursor: { line: number; before: string };
  cols: number;
  hasEcho: boolean;
}

/** The longest run of signs, such as `>>>`, that may stand before an echoed line. */
const MAX_SIGNS = 8;

/** Programs indent, wrap and frame what they echo. */
const squash = (text: string): string => text.replace(/[\s│┃║]+/g, "");

/** What is on the screen now and was not before the turn, without the echo of the input. */
export function turnText(start: TurnStart, { lines, cursor, cols, hasEcho }: Now): TurnText {
  const shorter = Math.min(start.lines.length, lines.length);
  let top = 0;
  while (top < shorter && start.lines[top] === lines[top]) top++;
  let bottom = 0;
  while (top + bottom < shorter && start.lines.at(-1 - bottom) === lines.at(-1 - bottom)) bottom++;

  // In a program that redraws, old lines can also lie between changed ones.
  const stale = start.lines.slice(top, start.lines.length - bottom).filter(Boolean);
  const isEcho = echoMatcher(start, cols);
  const fresh: number[] = [];
  let echoed: string | undefined;
  for (let index = top; index < lines.length - bottom; index++) {
    const line = lines[index] as string;
    const old = stale.indexOf(line);
    if (old !== -1) stale.splice(old, 1);
    else if (hasEcho && isEcho(line)) echoed ??= line;
    else fresh.push(index);
  }

  // A prompt that was typed after and now stands below is a new one. A text box that stayed put is not.
  const isPromptBack = bottom === 1 && cursor.line === lines.length - 1 && echoed?.startsWith(start.prompt);
  const padded = (index: number): string =>
    index === cursor.line ? (lines[index] ?? "").padEnd(cursor.before.length) : (lines[index] ?? "");
  return {
    text: fresh
      .map((index) => lines[index])
      .join("\n")
      .replace(/^\n+/, "")
      .trimEnd(),
    searchable: [...fresh, ...(isPromptBack ? [cursor.line] : [])].map(padded).join("\n"),
    mayRepeatInput: hasEcho && echoed === undefined,
  };
}

/** Given the new lines in order, says which of them echo the next part of the input. */
function echoMatcher(start: TurnStart, cols: number): (line: string) => boolean {
  const prompt = squash(start.prompt);
  const parts = start.input
    .split(/[\r\n]+/)
    .map(squash)
    .filter(Boolean)
    .values();
  let wanted = parts.next().value;
  return (line) => {
    const core = squash(line);
    const signs = Math.min(core.search(/[\p{L}\p{N}]|$/u), MAX_SIGNS);
    const cuts = [...(core.startsWith(prompt) ? [prompt.length] : []), ...Array(signs + 1).keys()];
    for (const piece of cuts.map((cut) => core.slice(cut))) {
      const isWrapped = piece !== "" && line.length > cols / 2 && wanted?.startsWith(piece);
      if (piece !== wanted && !isWrapped) continue;
      wanted = wanted?.slice(piece.length) || parts.next().value;
      return true;
    }
    return false;
  };
}
