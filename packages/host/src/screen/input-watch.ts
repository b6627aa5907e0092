import type { IDisposable, IMarker, Terminal } from "@xterm/headless";
import { SECRET, textBeforeCursor } from "./input-place.ts";
import { isAlternate } from "./screen-text.ts";

/** Input is looked for this many rows above and below the cursor, so that a huge screen costs no more. */
const [ROWS_ABOVE, ROWS_BELOW] = [40, 10];

/** What the screen has shown of some input. */
export interface InputEcho {
  /** The line from where the input began: at its Enter, when the cursor then left the line, and now. */
  fromStart: string[];
  /** The text that the cursor had passed over by the Enter, if it stayed on its row. */
  passed: string;
  /** The text near the cursor that appeared between the start of the input and its Enter. */
  appeared: string;
  /** Whether the input began after a question for a secret. */
  isSecret: boolean;
  isAlternate: boolean;
  hasLeftRow: boolean;
}

interface Start {
  /** The alternate screen has no markers, and no scrollback to need them for. */
  marker: IMarker | undefined;
  y: number;
  x: number;
  lines: string[];
  isSecret: boolean;
  isAlternate: boolean;
  fromStart: string[];
  atEnter?: Pick<InputEcho, "passed" | "appeared">;
  lineFeeds?: IDisposable;
}

/** Watches the place where the latest input began. It is never told what the input was. */
export class InputWatch {
  readonly #terminal: Terminal;
  #start: Start | undefined;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  begin(): void {
    this.end();
    const terminal = this.#terminal;
    this.#start = {
      marker: isAlternate(terminal) ? undefined : terminal.registerMarker(),
      y: this.#cursorRow,
      x: terminal.buffer.active.cursorX,
      lines: this.#linesNear(ROWS_BELOW),
      isSecret: SECRET.test(textBeforeCursor(terminal).slice(-200)),
      isAlternate: isAlternate(terminal),
      fromStart: [],
    };
  }

  /** The echo may come after the Enter has been sent, and the program may then clear it or scroll it away. */
  noteEnter(): void {
    const start = this.#start;
    if (!start || start.atEnter) return;
    start.atEnter = this.#changes(start);
    start.fromStart.push(this.#lineFrom(start));
    start.lineFeeds = this.#terminal.onLineFeed(() => {
      start.lineFeeds?.dispose();
      start.fromStart.push(this.#lineFrom(start));
    });
  }

  read(): InputEcho | undefined {
    const start = this.#start;
    return (
      start && {
        ...(start.atEnter ?? this.#changes(start)),
        fromStart: [...start.fromStart, this.#lineFrom(start)],
        isSecret: start.isSecret,
        isAlternate: start.isAlternate,
        hasLeftRow: this.#rowOf(start) !== this.#cursorRow,
      }
    );
  }

  textToCursor(): string {
    return this.#linesNear(0).join("\n").trimEnd();
  }

  end(): void {
    this.#start?.marker?.dispose();
    this.#start?.lineFeeds?.dispose();
    this.#start = undefined;
  }

  get #cursorRow(): number {
    const { baseY, cursorY } = this.#terminal.buffer.active;
    return baseY + cursorY;
  }

  /** It is -1 once that row has gone. */
  #rowOf(start: Start): number {
    return start.isAlternate === isAlternate(this.#terminal) ? (start.marker?.line ?? start.y) : -1;
  }

  #lineFrom(start: Start): string {
    const { active } = this.#terminal.buffer;
    const first = this.#rowOf(start);
    if (first < 0) return "";
    let text = active.getLine(first)?.translateToString(true, start.x) ?? "";
    for (let y = first + 1; y < first + ROWS_ABOVE && active.getLine(y)?.isWrapped; y++)
      text += active.getLine(y)?.translateToString(true);
    return text;
  }

  #changes(start: Start): Pick<InputEcho, "passed" | "appeared"> {
    const { active } = this.#terminal.buffer;
    const row = this.#rowOf(start) === this.#cursorRow ? active.getLine(this.#cursorRow) : undefined;
    const old = new Set(start.lines);
    const withoutOld = (line: string): string =>
      line.slice(Math.max(0, ...start.lines.map((each) => (line.startsWith(each) ? each.length : 0))));
    return {
      passed: row?.translateToString(false, start.x, Math.max(start.x, active.cursorX)) ?? "",
      appeared: this.#linesNear(ROWS_BELOW)
        .filter((line) => !old.has(line))
        .map(withoutOld)
        .join("\n"),
    };
  }

  #linesNear(below: number): string[] {
    const { active } = this.#terminal.buffer;
    const lines: string[] = [];
    const last = Math.min(active.length - 1, this.#cursorRow + below);
    for (let y = Math.max(0, this.#cursorRow - ROWS_ABOVE); y <= last; y++) {
      const row = active.getLine(y);
      lines.push(((row?.isWrapped && lines.pop()) || "") + row?.translateToString(true));
    }
    return lines;
  }
}
