import type { CommandMark, SavedCommands } from "@pstdio/contract";
import { CommandLog, type LoggedCommand, type ScrollbackTop } from "@pstdio/terminal-rules/screen";
import type { IDecoration, IMarker, Terminal as Xterm } from "@xterm/xterm";
import type { TerminalAppearance } from "./options.ts";
import { copySelection } from "./shortcuts.ts";

const CUT = "Only the end of the output was copied. Its start is no longer in this view.";

/** Draws a mark beside each of a shell's commands, and lets the user jump to a command or copy its output. */
export class CommandMarks {
  readonly #xterm: Xterm;
  readonly #log: CommandLog;
  readonly #notify: (call: (options: TerminalAppearance) => void) => void;
  readonly #reveal: (line: number) => void;
  readonly #say: (text: string) => void;
  readonly #decorations = new WeakMap<LoggedCommand, IDecoration | undefined>();
  /** The command that the last jump reached. */
  #visited: LoggedCommand | undefined;

  constructor(
    xterm: Xterm,
    notify: (call: (options: TerminalAppearance) => void) => void,
    reveal: (line: number) => void,
    say: (text: string) => void,
    top: ScrollbackTop,
  ) {
    this.#xterm = xterm;
    this.#log = new CommandLog(xterm);
    this.#notify = notify;
    this.#reveal = reveal;
    this.#say = say;
    // A command whose output has pushed its first line out keeps a mark, beside the first line that is left.
    xterm.onWriteParsed(() => {
      const cut = top.isWhole ? undefined : this.#log.cut;
      if (cut && this.#decorations.get(cut)?.marker.isDisposed !== false) this.#decorate(cut);
    });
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

  noteOlderLines(count: number): void {
    this.#log.noteOlderLines(count);
  }

  /** The shell's folder when this line of the buffer was printed. */
  cwdAt(line: number): string | undefined {
    const holds = ({ typed, end }: LoggedCommand): boolean => typed.line <= line && (!end || line <= end.marker.line);
    return this.#log.shown.findLast(holds)?.cwd ?? this.#log.cwd;
  }

  /**
   * Scrolls to the previous or next command, and selects its output. It returns `false` if the program is not a shell
   * that marks its commands, so that the program gets the key.
   */
  jump(step: 1 | -1): boolean {
    const { shown, cut, cwd } = this.#log;
    if (cut && this.#decorations.get(cut)?.marker.isDisposed === false) shown.unshift(cut);
    if ((shown.length === 0 && cwd === undefined) || this.#xterm.buffer.active.type !== "normal") return false;
    const from = this.#visited && shown.includes(this.#visited) ? shown.indexOf(this.#visited) : shown.length;
    this.#visited = shown[Math.max(0, from + step)];
    this.#xterm.clearSelection();
    if (!this.#visited) this.#xterm.scrollToBottom();
    else {
      const line = this.#visited === cut ? this.#log.topOf(cut) : this.#visited.typed.line;
      this.#xterm.scrollToLine(line);
      this.#reveal(line);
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
      // A mark at the top that stands in for a lost one is drawn again, in its new colour, once the text is parsed.
      if (command.typed.isDisposed) this.#decorations.get(command)?.marker.dispose();
      else this.#decorate(command);
      const { start, end } = command;
      const event = end
        ? ({
            phase: "end",
            exitCode: end.exitCode,
            output: this.#outputOf(command),
            ...(start.isDisposed && { truncated: true as const }),
          } as const)
        : ({ phase: "start" } as const);
      this.#notify((options) => options.onCommand?.({ ...event, cwd: command.cwd }));
    });
  }

  #decorate(command: LoggedCommand): void {
    this.#decorations.get(command)?.dispose();
    const { type, baseY, cursorY } = this.#xterm.buffer.active;
    if (command.typed.isDisposed && type !== "normal") return;
    const marker = command.typed.isDisposed
      ? this.#xterm.registerMarker(this.#log.topOf(command) - baseY - cursorY)
      : (command.typed as IMarker);
    const decoration = this.#xterm.registerDecoration({ marker });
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
        if (command.start.isDisposed) this.#say(CUT);
      };
    });
  }

  /** The first line of a command's output, and the line and column just past its end. */
  #rangeOf(command: LoggedCommand): { top: number; bottom: number; x: number } {
    const { end } = command;
    const { baseY, cursorX, cursorY } = this.#xterm.buffer.normal;
    const top = this.#log.topOf(command);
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
