import type { Terminal } from "@xterm/headless";
import type { Steps } from "../steps.ts";
import { type Cell, emptyCell, type HiddenState, hiddenState, nameOfCharset, type Page } from "../xterm/internals.ts";
import { unfinishedSequence } from "../xterm/unfinished-sequence.ts";
import { LinePainter } from "./lines.ts";
import { PenWriter, PLAIN } from "./pen.ts";

// These switch screens without saving or restoring the cursor.
const TO_ALTERNATE = "\x1b[?47h";
const TO_NORMAL = "\x1b[?47l";
const MOUSE_TRACKING = { none: 0, x10: 9, vt200: 1000, drag: 1002, any: 1003 };
const MOUSE_ENCODING = { DEFAULT: 0, SGR: 1006, SGR_PIXELS: 1016 };
const STEADY_CURSOR = { block: 2, underline: 4, bar: 6 };

const moveTo = (x: number, y: number): string => `\x1b[${y + 1};${x + 1}H`;

/**
 * Output that brings a freshly reset xterm of the same size to the state of `terminal`. `settings` sets its palette and
 * keys.
 */
export function snapshotOf(terminal: Terminal, settings: string): Steps<string> {
  return new Snapshot(terminal).write(settings);
}

class Snapshot {
  readonly #terminal: Terminal;
  readonly #state: HiddenState;
  readonly #pen: PenWriter;
  readonly #cell: Cell;
  readonly #painter: LinePainter;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
    this.#state = hiddenState(terminal);
    this.#pen = new PenWriter(this.#state.links);
    this.#cell = emptyCell(terminal);
    this.#painter = new LinePainter(terminal, this.#pen, this.#cell);
  }

  *write(settings: string): Steps<string> {
    const { buffers, title, pen, parser } = this.#state;
    const { normal, alt, active } = buffers;
    return [
      // A reset leaves the parser where it was, so any sequence is cancelled first.
      "\x18",
      settings,
      TO_ALTERNATE + this.#savedCursor(alt) + TO_NORMAL,
      this.#savedCursor(normal),
      yield* this.#page(normal),
      active === alt ? `${this.#pen.to(PLAIN)}${TO_ALTERNATE}\x1b[H${yield* this.#page(alt)}` : "",
      this.#terminal.modes.originMode ? "\x1b[?6h" : "",
      this.#cursorAndCharsets(),
      `\x1b]2;${title}\x07`,
      this.#modes(),
      this.#pen.to(pen, true),
      this.#lastCharacter(),
      unfinishedSequence(parser),
    ].join("");
  }

  /**
   * Sets a screen's saved cursor. Its row counts from the top of the scrollback, so this prints empty lines to reach
   * it, and then clears them.
   */
  #savedCursor(page: Page): string {
    const { savedX, savedY, savedCurAttrData, savedCharset } = page;
    const pen = this.#pen;
    const place = `\x1b[H${"\n".repeat(Math.max(savedY, 0))}\x1b[${savedX + 1}G`;
    return `${place}${pen.to(savedCurAttrData)}\x1b(${nameOfCharset(savedCharset)}\x1b7\x1b(B${pen.to(PLAIN)}\x1b[3J\x1b[H`;
  }

  *#page(page: Page): Steps<string> {
    let out = `${yield* this.#painter.paint(page)}\x1b[3g`;
    for (let x = 0; x < this.#terminal.cols; x++) if (page.tabs[x]) out += `\x1b[${x + 1}G\x1bH`;
    return `${out}\x1b[${page.scrollTop + 1};${page.scrollBottom + 1}r`;
  }

  #cursorAndCharsets(): string {
    const { charset, glevel, slots } = this.#state.charsets;
    const { active } = this.#state.buffers;
    const select = (inUse: typeof charset): string =>
      [..."()*+"].map((slot, g) => `\x1b${slot}${nameOfCharset(g === glevel ? inUse : slots[g])}`).join("") +
      ["\x0f", "\x0e", "\x1bn", "\x1bo"][glevel];
    if (charset === slots[glevel] || charset !== active.savedCharset) return this.#cursor() + select(charset);
    // Restoring the cursor brings back a charset without putting it in a slot. It sets the pen too.
    return `${select(slots[glevel])}${this.#pen.to(active.savedCurAttrData)}\x1b8${this.#cursor()}`;
  }

  /** The cursor's row as a cursor move counts it, which is from the top margin in origin mode. */
  #row(): number {
    const { y, scrollTop } = this.#state.buffers.active;
    return this.#terminal.modes.originMode ? y - scrollTop : y;
  }

  #cursor(): string {
    const { cols } = this.#terminal;
    const { active, normal } = this.#state.buffers;
    const { x, y } = active;
    // Only printing can put the cursor past the right edge. Do that on the alternate screen, which has no margins and
    // whose cursor carries over when we switch back.
    if (active === normal) return TO_ALTERNATE + (x < cols ? moveTo(x, y) : `${moveTo(cols - 1, y)} `) + TO_NORMAL;
    if (x < cols) return moveTo(x, this.#row());
    const line = active.lines.get(y);
    const start = this.#painter.startBefore(line, cols);
    const toEdge = moveTo(start ?? cols - 1, this.#row()) + this.#pen.to(line.loadCell(start ?? cols - 1, this.#cell));
    if (start !== undefined) return toEdge + line.getString(start);
    const { bg } = this.#cell;
    for (let at = 0; at < cols; at++) if (line.getString(at) || line.loadCell(at, this.#cell).bg !== bg) return toEdge;
    return `${toEdge} \x1b[1K`;
  }

  #modes(): string {
    const { modes, options } = this.#terminal;
    const { cursorStyle, cursorBlink, isHidden } = this.#state.cursor;
    const turnedOn = [
      modes.applicationCursorKeysMode && 1,
      options.cursorBlink && 12,
      modes.reverseWraparoundMode && 45,
      modes.applicationKeypadMode && 66,
      modes.sendFocusMode && 1004,
      modes.bracketedPasteMode && 2004,
      modes.synchronizedOutputMode && 2026,
      MOUSE_TRACKING[modes.mouseTrackingMode],
      MOUSE_ENCODING[this.#state.mouseEncoding],
    ];
    return [
      ...turnedOn.map((mode) => (mode ? `\x1b[?${mode}h` : "")),
      modes.wraparoundMode ? "" : "\x1b[?7l",
      modes.insertMode ? "\x1b[4h" : "",
      cursorStyle ? `\x1b[${STEADY_CURSOR[cursorStyle] - (cursorBlink ? 1 : 0)} q` : "",
      // These two outlast a reset.
      isHidden ? "\x1b[?25l" : "\x1b[?25h",
      options.convertEol ? "\x1b[20h" : "\x1b[20l",
    ].join("");
  }

  /** Writes the newest character again, so that a combining mark or a repeat that follows finds it. */
  #lastCharacter(): string {
    const { active } = this.#state.buffers;
    const { parser, pen } = this.#state;
    if (!parser.precedingJoinState) return "";
    const line = active.lines.get(active.ybase + active.y);
    const start = this.#painter.startBefore(line, active.x);
    if (start === undefined) return "";
    const { fg, bg } = line.loadCell(start, this.#cell);
    if (fg ^ pen.fg || bg ^ pen.bg) return "";
    const makeRoom = this.#terminal.modes.insertMode ? `\x1b[${active.x - start}P` : "";
    return moveTo(start, this.#row()) + makeRoom + line.getString(start);
  }
}
