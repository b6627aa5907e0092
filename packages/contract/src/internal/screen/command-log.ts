import type { CommandMark } from "../../driving.ts";

/** A line of xterm's buffer, which follows scrolling and is disposed of when the line goes. */
interface Marker {
  readonly line: number;
  readonly isDisposed: boolean;
  dispose(): void;
}

/** What the host's headless xterm and a view's have in common. */
interface Xterm {
  cols: number;
  buffer: {
    normal: {
      length: number;
      baseY: number;
      cursorX: number;
      cursorY: number;
      getLine(y: number): { isWrapped: boolean; translateToString(): string } | undefined;
    };
  };
}

/** xterm's own way to make a marker works only on the active screen, and a late view may join while vim is up. */
interface Internals {
  _core: { buffers: { normal: { addMarker(line: number): Marker } } };
}

export interface LoggedCommand {
  cwd: string | undefined;
  /** The line on which it was typed, and the first of its output. */
  typed: Marker;
  start: Marker;
  /** `x` counts on through wrapped rows, so that it holds at any width. */
  end?: { marker: Marker; x: number; exitCode: number };
}

/** A log as it is sent to a late view. Its lines count from the end of the buffer. */
export interface SavedCommands {
  cwd?: string;
  prompt?: number;
  commands: { cwd?: string; typed: number; start: number; end?: { line: number; x: number; exitCode: number } }[];
}

/** Each marker costs time at every line that scrolls away. */
const MAX_COMMANDS = 300;
/** Enough to tell a prompt from one that continues a command. */
const PROMPT_HEAD_CHARS = 4;

/** Where a shell's commands lie on a screen. Marks must be noted when the output before them has been drawn. */
export class CommandLog {
  cwd: string | undefined;
  readonly #xterm: Xterm;
  #commands: LoggedCommand[] = [];
  /** Where the latest prompt began. */
  #prompt: Marker | undefined;

  constructor(xterm: Xterm) {
    this.#xterm = xterm;
  }

  /** Those whose first line is still there, oldest first. */
  get shown(): LoggedCommand[] {
    return this.#commands.filter(({ typed }) => !typed.isDisposed);
  }

  get running(): LoggedCommand | undefined {
    const last = this.#commands.at(-1);
    return last?.end ? undefined : last;
  }

  /** Gives the command that the mark starts or ends, if it does either. */
  note(mark: CommandMark): LoggedCommand | undefined {
    const { normal } = this.#xterm.buffer;
    const { running } = this;
    const line = normal.baseY + normal.cursorY;
    if (mark.type === "folder") this.cwd = mark.cwd;
    if (mark.type === "end") {
      this.#prompt?.dispose();
      this.#prompt = this.#mark(line);
      if (running) running.end = { ...this.#endOfOutput(line), exitCode: mark.exitCode };
      return running;
    }
    if (mark.type !== "start" || running) return undefined;
    this.#commands.push({ cwd: this.cwd, typed: this.#mark(this.#typedAbove(line)), start: this.#mark(line) });
    this.#forget(this.#commands.length - MAX_COMMANDS);
    return this.running;
  }

  save(): SavedCommands {
    const fromEnd = ({ line }: Marker): number => this.#xterm.buffer.normal.length - line;
    const kept = this.#commands.filter((command) => !command.typed.isDisposed || !command.end);
    const commands = kept.map(({ cwd, typed, start, end }) => ({
      cwd,
      typed: fromEnd(typed),
      start: fromEnd(start),
      end: end && { line: fromEnd(end.marker), x: end.x, exitCode: end.exitCode },
    }));
    return { cwd: this.cwd, prompt: this.#prompt && fromEnd(this.#prompt), commands };
  }

  restore({ cwd, prompt, commands }: SavedCommands): void {
    const mark = (fromEnd: number): Marker => this.#mark(this.#xterm.buffer.normal.length - fromEnd);
    this.#forget(this.#commands.length);
    this.cwd = cwd;
    this.#prompt?.dispose();
    this.#prompt = prompt === undefined ? undefined : mark(prompt);
    this.#commands = commands.map(({ cwd, typed, start, end }) => ({
      cwd,
      typed: mark(typed),
      start: mark(start),
      end: end && { marker: mark(end.line), x: end.x, exitCode: end.exitCode },
    }));
  }

  #textOf(line: number): string {
    return this.#xterm.buffer.normal.getLine(line)?.translateToString() ?? "";
  }

  #firstRowOf(line: number): number {
    let row = Math.max(0, line);
    while (row > 0 && this.#xterm.buffer.normal.getLine(row)?.isWrapped) row--;
    return row;
  }

  /** The line of the prompt, or of its last copy, which a list of completions leaves further down. */
  #typedAbove(start: number): number {
    let first = this.#prompt?.line ?? -1;
    while (first >= 0 && first < start && !this.#textOf(first).trim()) first++;
    if (first < 0 || first >= start) return this.#firstRowOf(start - 1);
    const head = this.#textOf(first).slice(0, PROMPT_HEAD_CHARS);
    let line = start - 1;
    while (line > first && (this.#firstRowOf(line) !== line || !this.#textOf(line).startsWith(head))) line--;
    return line;
  }

  #endOfOutput(line: number): { marker: Marker; x: number } {
    const { cols, buffer } = this.#xterm;
    const first = this.#firstRowOf(line);
    // Zsh and fish fill an unfinished line, after a sign of their own.
    const filling = line > first && buffer.normal.cursorX === 0 ? /[%#⏎] *$/.exec(this.#textOf(line - 1)) : null;
    return { marker: this.#mark(first), x: (line - first) * cols + buffer.normal.cursorX - (filling?.[0].length ?? 0) };
  }

  #mark(line: number): Marker {
    const marker = (this.#xterm as unknown as Internals)._core.buffers.normal.addMarker(line);
    if (line < 0) marker.dispose();
    return marker;
  }

  #forget(count: number): void {
    for (const { typed, start, end } of this.#commands.splice(0, Math.max(0, count))) {
      for (const marker of [typed, start, end?.marker]) marker?.dispose();
    }
  }
}
