import type { CommandMark, SavedCommands } from "@pstdio/contract";
import { CommandLog, type LoggedCommand } from "@pstdio/terminal-rules/screen";
import type { IDecoration, IMarker, Terminal as Xterm } from "@xterm/xterm";
import type { TerminalAppearance } from "./options.ts";
import { copySelection } from "./shortcuts.ts";

/** Draws a mark beside each of a shell's commands, and lets the user jump to a command or copy its output. */
export class CommandMarks {
  readonly #xterm: Xterm;
  readonly #log: CommandLog;
  readonly #notify: (call: (options: TerminalAppearance) => void) => void;
  readonly #reveal: (line: number) => void;
  readonly #decorations = new WeakMap<LoggedCommand, IDecoration | undefined>();
  /** The command that the last jump reached. */
  #visited: LoggedCommand | undefined;

  constructor(
    xterm: Xterm,
    notify: (call: (options: TerminalAppearance) => void) => void,
    reveal: (line: number) => void,
  ) {
    this.#xterm = xterm;
    this.#log = new CommandLog(xterm);
    this.#notify = notify;
    this.#reveal = reveal;
    xterm.onKey(() => (this.#visited = undefined));
  }

  /** Records a mark. Like `restore`, it takes effect once xterm has parsed the text before it. */
  note(mark: CommandMark): void {
    this.#change(() => this.#log.note(mark));
  }

  restore(saved: SavedCommands): void {
    this.#change(() => {
      const wasRunning = this.#log.running !== undefined;
      const last = saved.commands.at(-1);
      this.#log.restore(saved);
      for (const command of this.#log.shown) this.#decorate(command);
      // Report a command that started or ended while this view was disconnected.
      return wasRunning === (last !== undefined && !last.end)
        ? undefined
        : (this.#log.running ?? this.#log.shown.at(-1));
    });
  }

  /** The shell's folder when this line of the buffer was printed. */
  cwdAt(line: number): string | undefined {
    const holds = ({ typed, end }: LoggedCommand): boolean => typed.line <= line && (!end || line <= end.marker.line);
    return this.#log.shown.findLast(holds)?.cwd ?? this.#log.cwd;
  }

  /**
   * Scrolls to the previous or next command, and selects its output. It returns `false` if there is none to go to, so
   * that the program gets the key.
   */
  jump(step: 1 | -1): boolean {
    const { shown } = this.#log;
    if (shown.length === 0 || this.#xterm.buffer.active.type !== "normal") return false;
    const from = this.#visited && shown.includes(this.#visited) ? shown.indexOf(this.#visited) : shown.length;
    this.#visited = shown[Math.max(0, from + step)];
    this.#xterm.clearSelection();
    if (!this.#visited) this.#xterm.scrollToBottom();
    else {
      this.#xterm.scrollToLine(this.#visited.typed.line);
      this.#reveal(this.#visited.typed.line);
      this.#select(this.#visited);
    }
    return true;
  }

  #change(apply: () => LoggedCommand | undefined): void {
    this.#xterm.write("", () => {
      const before = this.#log.cwd;
      const command = apply();
      const { cwd } = this.#log;
      if (cwd !== before && cwd !== undefined) this.#notify((options) => options.onCwdChange?.(cwd));
      if (!command) return;
      this.#decorate(command);
      const { end } = command;
      const news = end
        ? ({ phase: "end", exitCode: end.exitCode, output: this.#outputOf(command) } as const)
        : ({ phase: "start" } as const);
      this.#notify((options) => options.onCommand?.({ ...news, cwd: command.cwd }));
    });
  }

  #decorate(command: LoggedCommand): void {
    this.#decorations.get(command)?.dispose();
    const decoration = this.#xterm.registerDecoration({ marker: command.typed as IMarker });
    this.#decorations.set(command, decoration);
    const exitCode = command.end?.exitCode;
    const state = exitCode === undefined ? "running" : exitCode === 0 ? "succeeded" : "failed";
    decoration?.onRender((element) => {
      element.classList.add("pstdio-terminal-command");
      element.dataset.state = state;
      element.title = `${exitCode === undefined ? "Running" : `Exit code ${exitCode}`}. Click to copy its output.`;
      element.onmousedown = (event) => {
        event.preventDefault();
        event.stopPropagation();
      };
      element.onclick = () => {
        this.#xterm.focus();
        this.#select(command);
        copySelection(this.#xterm);
      };
    });
  }

  /** The first line of a command's output, and the line and column just past its end. */
  #rangeOf({ start, end }: LoggedCommand): { top: number; bottom: number; x: number } {
    const { baseY, cursorX, cursorY } = this.#xterm.buffer.normal;
    const top = Math.max(0, start.line);
    const { cols } = this.#xterm;
    return end
      ? { top, bottom: end.marker.line + Math.floor(end.x / cols), x: end.x % cols }
      : { top, bottom: baseY + cursorY, x: cursorX };
  }

  #select(command: LoggedCommand): void {
    const { top, bottom, x } = this.#rangeOf(command);
    const cells = (bottom - top) * this.#xterm.cols + x;
    if (cells > 0) this.#xterm.select(0, top, cells);
  }

  #outputOf(command: LoggedCommand): string {
    const { top, bottom, x } = this.#rangeOf(command);
    let text = "";
    for (let y = top; y <= bottom; y++) {
      const line = this.#xterm.buffer.normal.getLine(y);
      if (y > top && !line?.isWrapped) text += "\n";
      text += line?.translateToString(true, 0, y === bottom ? x : undefined) ?? "";
    }
    return text.replace(/\n$/, "");
  }
}
