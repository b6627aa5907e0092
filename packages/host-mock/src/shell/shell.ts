import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import type { MockChannel } from "../channel.ts";
import { CLEAR_SCREEN, type CommandContext, runCommand } from "./commands.ts";
import { Display } from "./display.ts";
import { type Key, KeyDecoder } from "./keys.ts";
import { Line } from "./line.ts";

const BRACKETED_PASTE_ON = "\x1b[?2004h";
const BRACKETED_PASTE_OFF = "\x1b[?2004l";
const BELL = "\x07";
/** The shell marks its commands as a real one's hooks do. Nothing that it runs could forge a mark, so this is fixed. */
export const MARK_SECRET = "0";

/** A small shell for demos and stories, with line editing, history and a few commands that `help` lists. */
export const mockShell = (channel: MockChannel): void => new Shell(channel).start();

/** One running shell. It answers each piece of input with one piece of output. */
class Shell implements CommandContext {
  size: { cols: number; rows: number };
  readonly #channel: MockChannel;
  readonly #keys = new KeyDecoder();
  readonly #line = new Line();
  readonly #display = new Display();
  #output = "";
  #unacknowledged = 0;
  #status: number | undefined;
  #marks = 0;

  constructor(channel: MockChannel) {
    this.#channel = channel;
    this.size = { cols: channel.request.cols, rows: channel.request.rows };
  }

  start(): void {
    this.#channel.onInput((text) => this.#receive(text));
    this.#channel.onResize((cols, rows) => {
      this.size = { cols, rows };
      if (this.#line.text === "") return;
      this.#display.invalidate();
      void this.#flush();
    });
    this.print(`${BRACKETED_PASTE_ON}A mock shell. Type help to list its commands.\n`);
    this.#mark("D;0");
    void this.#flush();
  }

  readonly print = (text: string): void => {
    this.#output += text.replaceAll("\n", "\r\n");
  };

  exit(status: number): void {
    this.#status = status;
  }

  async #receive(input: string): Promise<void> {
    for (const key of this.#keys.decode(input)) if (this.#status === undefined) this.#press(key);
    const flushed = this.#flush();
    // Like a real program, it stops reading once too much of its output is unread.
    if (this.#unacknowledged > MAX_CHUNK_BYTES) await flushed;
  }

  #press(key: Key): void {
    const line = this.#line;
    if (typeof key === "object") {
      if (!line.insert(key.text) && !this.#output.endsWith(BELL)) this.print(BELL);
    } else if (key === "enter") {
      const commands = line.text.split("\n");
      line.remember();
      this.#leaveLine("");
      this.#run(commands);
    } else if (key === "interrupt") {
      this.#leaveLine("^C");
      this.#mark("D;130");
    } else if (key === "clear") {
      this.print(CLEAR_SCREEN);
      this.#display.forget();
    } else if (key !== "eof") {
      line[key]();
    } else if (line.text === "") {
      this.#leaveLine("exit");
      this.exit(0);
    } else {
      line.delete();
    }
  }

  #run(commands: string[]): void {
    if (commands.some((command) => command.trim() !== "")) this.#mark("C");
    let code = 0;
    for (const command of commands) if (this.#status === undefined) code = runCommand(command, this);
    if (this.#status === undefined) this.#mark(`D;${code}`);
  }

  #mark(body: string): void {
    this.print(`\x1b]133;${body};pstdio=${MARK_SECRET}-${this.#marks++}${BELL}`);
  }

  #leaveLine(mark: string): void {
    this.#line.end();
    this.print(`${this.#display.draw(this.#line, this.size.cols)}${mark}\n`);
    this.#line.reset();
    this.#display.forget();
  }

  async #flush(): Promise<void> {
    this.print(this.#status === undefined ? this.#display.draw(this.#line, this.size.cols) : BRACKETED_PASTE_OFF);
    const output = this.#output;
    this.#output = "";
    this.#unacknowledged += output.length;
    const acknowledged = this.#channel.emit(output);
    if (this.#status !== undefined) this.#channel.exit(this.#status);
    await acknowledged;
    this.#unacknowledged -= output.length;
  }
}
