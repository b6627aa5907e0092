// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these are a terminal's controls
import { Sequences } from "./sequences.ts";

const DRAWING = [
  // Text, and the controls from bell to shift-in.
  /^[^\x00-\x06\x10-\x1f\x7f]/,
  // Saving the cursor, moving by lines, tab stops, the keypad and charsets.
  /^\x1b(?:[78DEHM=>no]|#8|[()*+][0-9A-Z=])$/,
  // Moving, editing and attributes.
  /^\x1b\[[\d;:]*(?:[@A-MPSTXZ`abd-gmrsu]| [@Aq]|"q|!p|'[}~])$/,
  /^\x1b\[\?[012]?[JK]$/,
  /^\x1b\[4[hl]$/,
];
const ERASE_SCROLLBACK = /^\x1b\[0*3[;:\d]*J$/;
const TITLE_OR_LINK = /^\x1b\][0128];/;
const COLOUR = /^\x1b\](?:4|1[012]|104|11[012])(?:;[^?]*)?$/;
const PRIVATE_MODES = /^\x1b\[\?([\d;]+)([hl])$/;

const MODES_ON = [7, 25];
const MODES_OFF = [1, 9, 12, 45, 66, 1000, 1002, 1003, 1004, 1006, 1016, 2004, 2026];
const ALTERNATE_SCREENS = [47, 1047, 1049];
/** Origin mode, which the soft reset turns off without moving the cursor, and saving the cursor. */
const CURSOR_MODES = [6, 1048];
const KNOWN_MODES = new Set([...MODES_ON, ...MODES_OFF, ...ALTERNATE_SCREENS, ...CURSOR_MODES]);
const TAB_WIDTH = 8;

const setModes = (modes: number[], to: string): string => modes.map((mode) => `\x1b[?${mode}${to}`).join("");

/**
 * What to write to the user's terminal. Only what is known to draw, and can be undone, gets through: the host's screen
 * has answered the program's queries already, and terminals differ too much for a list of queries to be complete.
 */
export class Display {
  #sequences = new Sequences();
  #size: { cols: number; rows: number } | undefined;
  #isAlternate = false;
  #hasColours = false;

  /** An empty screen. The first time, the title is saved and the user's own lines go into their scrollback. */
  clear(cols: number, rows: number): string {
    const saving = this.#size ? "" : `\x1b[22;0t${"\n".repeat(rows)}`;
    this.#size = { cols, rows };
    this.#sequences = new Sequences();
    return `${saving}${this.#defaults(cols)}\x1b[H\x1b[J`;
  }

  draw(output: string): string {
    let drawn = "";
    for (const piece of this.#sequences.split(output)) drawn += this.#translate(piece);
    // Node's raw mode still adds a carriage return to a line feed, so send a bare line feed as ESC D, which only moves down.
    return drawn.replace(/(?<!\r)\n/g, "\x1bD");
  }

  /** Undoes all that `draw` lets through, and leaves the cursor on an empty line. */
  restore(cols: number): string {
    return this.#size ? `${this.#defaults(cols)}\x1b[23;0t\r\n\x1b[J` : "";
  }

  #translate(piece: string): string {
    if (DRAWING.some((pattern) => pattern.test(piece))) return ERASE_SCROLLBACK.test(piece) ? "" : piece;
    // Do not send a full reset, which would erase the user's scrollback.
    if (piece === "\x1bc") return `${this.#defaults(this.#size?.cols ?? 0)}\x1b[H\x1b[J`;
    if (TITLE_OR_LINK.test(piece)) return `${piece}\x1b\\`;
    if (COLOUR.test(piece)) {
      this.#hasColours = true;
      return `${piece}\x1b\\`;
    }
    const [, list = "", to = ""] = PRIVATE_MODES.exec(piece) ?? [];
    const modes = list
      .split(";")
      .map(Number)
      .filter((mode) => KNOWN_MODES.has(mode));
    if (modes.some((mode) => ALTERNATE_SCREENS.includes(mode))) this.#isAlternate = to === "h";
    return setModes(modes, to);
  }

  #defaults(cols: number): string {
    const tabs = Array.from({ length: Math.ceil(cols / TAB_WIDTH) }, (_, stop) => `\x1b[${stop * TAB_WIDTH + 1}G\x1bH`);
    const undoing = [
      // Send these two only when needed: one moves the cursor, and the other drops colours that the user had set.
      this.#isAlternate ? "\x1b[?1049l" : "",
      this.#hasColours ? [104, 110, 111, 112].map((command) => `\x1b]${command}\x1b\\`).join("") : "",
      `\x1b7\x1b[r\x1b[3g${tabs.join("")}\x1b8\x1b[!p`,
      setModes(MODES_OFF, "l") + setModes(MODES_ON, "h"),
      // Insert mode, the keypad, the charset, a hyperlink, the cursor's shape and the attributes.
      "\x1b[4l\x1b>\x1b(B\x0f\x1b]8;;\x1b\\\x1b[0 q\x1b[m",
    ];
    this.#isAlternate = this.#hasColours = false;
    return undoing.join("");
  }
}
