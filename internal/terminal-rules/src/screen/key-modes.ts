import { SHELL_MARK_OSC } from "./command-log.ts";
import { type KeyModes, KITTY } from "./keys.ts";

type Params = (number | number[])[];

/** The part of xterm, headless or not, that this file uses. */
interface Xterm {
  readonly modes: { applicationCursorKeysMode: boolean };
  readonly buffer: { active: { type: "normal" | "alternate" } };
  readonly parser: {
    registerCsiHandler(id: { prefix?: string; final: string }, handler: (params: Params) => boolean): unknown;
    registerEscHandler(id: { final: string }, handler: () => boolean): unknown;
    registerOscHandler(id: number, handler: (body: string) => boolean): unknown;
  };
}

/** Kitty's protocol requires a bound on the stack of flags. When the stack is full, its oldest entry is dropped. */
const MAX_STACK = 16;
const OTHER_KEYS_RESOURCE = 4;

/** Tracks a program's requests for kitty's keyboard protocol and for `modifyOtherKeys`. xterm.js 6.0 knows neither. */
export class KeyModeWatch {
  /** Set this to answer a program that asks whether kitty's protocol is supported. */
  reply: ((text: string) => void) | undefined;
  readonly #xterm: Xterm;
  /** Each screen has its own stack of kitty's flags, of which the last is in force. */
  #stacks = { normal: [0], alternate: [0] };
  #modifyOtherKeys = 0;

  constructor(xterm: Xterm) {
    this.#xterm = xterm;
    const { parser } = xterm;
    const on = (prefix: string, final: string, act: (first: number, second: number) => unknown): unknown =>
      parser.registerCsiHandler({ prefix, final }, ([first, second]) => {
        act(Number(first) || 0, Number(second) || 0);
        return true;
      });
    // We send only key presses, so the flag that asks for releases and repeats is never granted.
    const granted = (flags: number): number =>
      flags & (KITTY.disambiguate | KITTY.alternateKeys | KITTY.allKeys | KITTY.text);

    on("?", "u", () => this.reply?.(`\x1b[?${this.current.kittyFlags}u`));
    on(">", "u", (flags) => {
      this.#stack.push(granted(flags));
      if (this.#stack.length > MAX_STACK) this.#stack.shift();
    });
    on("<", "u", (count) => {
      this.#stack.splice(-(count || 1));
      if (this.#stack.length === 0) this.#stack.push(0);
    });
    on("=", "u", (flags, how) => {
      const before = this.#stack.pop() ?? 0;
      this.#stack.push(granted(how === 2 ? before | flags : how === 3 ? before & ~flags : flags));
    });
    on(">", "m", (resource, level) => {
      if (resource === OTHER_KEYS_RESOURCE || resource === 0) this.#modifyOtherKeys = Math.min(level, 2);
    });
    const reset = (): false => {
      this.#stacks = { normal: [0], alternate: [0] };
      this.#modifyOtherKeys = 0;
      return false;
    };
    parser.registerEscHandler({ final: "c" }, reset);
    // Reset at each prompt. A killed program leaves its modes on, and the shell would then not understand Ctrl-C.
    parser.registerOscHandler(SHELL_MARK_OSC, (body) => body.startsWith("D") && reset());
  }

  get current(): KeyModes {
    const applicationCursorKeys = this.#xterm.modes.applicationCursorKeysMode;
    return { applicationCursorKeys, modifyOtherKeys: this.#modifyOtherKeys, kittyFlags: this.#stack.at(-1) ?? 0 };
  }

  /** Whether the program has asked for either protocol. */
  get isExtended(): boolean {
    return this.#modifyOtherKeys > 0 || this.#stack.at(-1) !== 0;
  }

  /** Output that sets these modes on a terminal that has just been reset. */
  snapshot(): string {
    const pushes = ([first, ...rest]: number[]): string =>
      (first ? `\x1b[=${first}u` : "") + rest.map((flags) => `\x1b[>${flags}u`).join("");
    const alternate = pushes(this.#stacks.alternate);
    const level = this.#modifyOtherKeys;
    return `${pushes(this.#stacks.normal)}${alternate && `\x1b[?47h${alternate}\x1b[?47l`}${level ? `\x1b[>4;${level}m` : ""}`;
  }

  get #stack(): number[] {
    return this.#stacks[this.#xterm.buffer.active.type];
  }
}
