import type { IMarker, Terminal } from "@xterm/headless";
import { type TurnStart, type TurnText, turnText } from "./turn-text.ts";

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
