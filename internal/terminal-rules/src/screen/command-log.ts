import type { CommandMark, SavedCommands } from "@pstdio/contract";

/** Points at a line of xterm's buffer. It follows the line as that scrolls, and is disposed of with it. */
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

/** xterm's public `registerMarker` works only on the active screen, but a view may join while vim is showing. */
interface Internals {
  _core: { buffers: { normal: { addMarker(line: number): Marker } } };
}

export interface LoggedCommand {
  cwd: string | undefined;
  /** The line on which the command was typed. */
  typed: Marker;
  /** The first line of its output. */
  start: Marker;
  /** Where its output ends. `x` keeps counting through wrapped rows, so that it stays right at any width. */
  end?: { marker: Marker; x: number; exitCode: number };
}

/** The OSC with which a shell marks its prompts and commands. */
export const SHELL_MARK_OSC = 133;

/** xterm updates every marker whenever a line scrolls away, so their number must be bounded. */
const MAX_COMMANDS = 300;
/** How much of a prompt is compared, which is enough to tell it from a continuation prompt. */
const PROMPT_HEAD_CHARS = 4;

/** Records where a shell's commands are on a screen. Note a mark only after the output before it has been drawn. */
export class CommandLog {
  cwd: string | undefined;
  readonly #xterm: Xterm;
  #commands: LoggedCommand[] = [];
  /** Where the latest prompt began. */
  #prompt: Marker | undefined;
  /** The lines above this one were added later, and it is not known which commands printed them. */
  #firstKnown: Marker | undefined;

  constructor(xterm: Xterm) {
    this.#xterm = xterm;
  }

  /** The commands whose first line is still in the buffer, oldest first. */
  get shown(): LoggedCommand[] {
    return this.#commands.filter(({ typed }) => !typed.isDisposed);
  }

  /** The command whose first line has left the buffer, while some of its output is still there. */
  get cut(): LoggedCommand | undefined {
    const last = this.#commands.findLast(({ typed }) => typed.isDisposed);
    return last?.end?.marker.isDisposed ? undefined : last;
  }

  /** The first line of a command's output, or of what is left of it. */
  topOf({ start }: LoggedCommand): number {
    return start.isDisposed ? Math.max(0, this.#firstKnown?.line ?? 0) : start.line;
  }

  /** Notes that this many older lines have been put at the top of the buffer. */
  noteOlderLines(count: number): void {
    this.#firstKnown = this.#mark(count);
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
    this.#firstKnown = undefined;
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

  /** The line on which the command was typed. A list of completions makes the shell repeat its prompt further down. */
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
    // When output has no last newline, Zsh and fish add a sign and pad the row with blanks. Neither is output.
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
