import type { Terminal } from "@xterm/headless";
import type { Transcript } from "../transcript/transcript.ts";
import { CELL_WORDS, ONE_COLUMN } from "./cells.ts";
import { type Core, coreOf, isBetweenSequences, type Line } from "./internals.ts";

const [NEWLINE, RETURN, SPACE, DELETE] = [0x0a, 0x0d, 0x20, 0x7f];
/** The most that one call draws, which takes a fraction of a millisecond. */
const STEP = { cells: 2 ** 15, rows: 512 };
/** What xterm's parser remembers after a character of one column, so that a combining mark can join it. */
const AFTER_NARROW_CHARACTER = 2;

// Every screen uses these, and is done with them before anything else can run.
/** The text of the rows that a call has drawn, as the transcript has it, and where in that text each row starts. */
const drawn = new DataView(new ArrayBuffer(STEP.cells + STEP.rows));
const rowStarts = new Uint32Array(STEP.rows);

const isPrintable = (byte = 0): boolean => byte >= SPACE && byte < DELETE;
const isLineEnd = (bytes: Uint8Array, at: number): boolean => bytes[at] === RETURN && bytes[at + 1] === NEWLINE;

/**
 * The short way through a flood of ASCII lines. At the bottom of the screen each line gets an empty row, so its
 * characters need no parser, and its text need not be read back from the cells when it scrolls off the top. Every row
 * is drawn, so after each call the terminal is as xterm would have left it.
 */
export class PlainLines {
  /** How many rows have been added without an `onScroll` or an `onLineFeed`. */
  unannouncedRows = 0;
  readonly #terminal: Terminal;
  readonly #core: Core;
  readonly #transcript: Transcript;

  constructor(terminal: Terminal, transcript: Transcript) {
    this.#terminal = terminal;
    this.#core = coreOf(terminal);
    this.#transcript = transcript;
  }

  /** If a line ends at `from`, draws some of the plain lines after it. It gives the offset that it has reached. */
  draw(bytes: Uint8Array, from: number): number {
    if (!isLineEnd(bytes, from) || !this.#isReady()) return from;
    const { _inputHandler: input, _bufferService: service } = this.#core;
    const { cols, rows } = this.#terminal;
    const { _activeBuffer: page, _curAttrData: pen } = input;
    const output = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const most = Math.min(STEP.rows, Math.floor(STEP.cells / cols));
    const blank = page.getBlankLine(pen);
    let at = from;
    let length = 0;
    let count = 0;
    for (; count < most && at < bytes.length; count++) {
      // Only a full row stops before a printable character.
      const wraps = isPrintable(bytes[at]);
      if (!wraps && !isLineEnd(bytes, at)) break;
      rowStarts[count] = length;
      if (!wraps) {
        drawn.setUint8(length++, NEWLINE);
        at += 2;
      }
      // xterm scrolls away the rows that were on the screen, since the transcript has to read those.
      page.x = 0;
      if (count >= rows) this.#reuseOldestRow(blank, wraps);
      else if (wraps) service.scroll(input._eraseAttrData(), true);
      else input.lineFeed();
      const cells = page.lines.get(page.ybase + page.y)._data;
      page.x = copyPrintable(output, at, Math.min(cols, bytes.length - at), cells, length);
      at += page.x;
      length += page.x;
    }
    input._parser.precedingJoinState = page.x > 0 ? AFTER_NARROW_CHARACTER : 0;
    if (count > rows) this.#transcript.add(new Uint8Array(drawn.buffer, 0, rowStarts[count - rows]));
    return at;
  }

  /** Whether a line feed would push the oldest row out of a full scrollback, and characters would be printed as they are. */
  #isReady(): boolean {
    const { buffers, coreService, _charsetService, _inputHandler, _windowsWrappingHeuristics } = this.#core;
    const { lines, ybase, y, scrollTop, scrollBottom } = buffers.normal;
    const { fg, bg } = _inputHandler._curAttrData;
    return (
      isBetweenSequences(this.#terminal) &&
      buffers.active === buffers.normal &&
      lines.isFull &&
      ybase + y === lines.length - 1 &&
      scrollTop === 0 &&
      scrollBottom === y &&
      coreService.decPrivateModes.wraparound &&
      !coreService.modes.insertMode &&
      !_charsetService.charset &&
      !_windowsWrappingHeuristics.value &&
      fg === 0 &&
      bg === 0
    );
  }

  #reuseOldestRow(blank: Line, isWrapped: boolean): void {
    // This moves the markers, and tells whoever follows the top of the scrollback.
    const line = this.#core._inputHandler._activeBuffer.lines.recycle();
    line._data.set(blank._data);
    line.isWrapped = isWrapped;
    this.#transcript.forget(line);
    this.unannouncedRows++;
  }
}

/** Copies up to `most` printable characters into an empty row, and to `drawn` at `to`. It gives how many there were. */
function copyPrintable(output: DataView, from: number, most: number, cells: Uint32Array, to: number): number {
  const [text, width, step] = [drawn, ONE_COLUMN, CELL_WORDS];
  let x = 0;
  // Taking four at a time halves the cost of a flood.
  for (; x + 4 <= most; x += 4) {
    const four = output.getInt32(from + x, true);
    // A byte's top bit is set in one of these if it is not ASCII, is below a space, or is DELETE.
    if ((four | (four - 0x20202020) | (four + 0x01010101)) & 0x80808080) break;
    text.setInt32(to + x, four, true);
    cells[x * step] = (four & 0xff) | width;
    cells[(x + 1) * step] = ((four >> 8) & 0xff) | width;
    cells[(x + 2) * step] = ((four >> 16) & 0xff) | width;
    cells[(x + 3) * step] = (four >> 24) | width;
  }
  for (; x < most; x++) {
    const byte = output.getUint8(from + x);
    if (!isPrintable(byte)) break;
    text.setUint8(to + x, byte);
    cells[x * step] = byte | width;
  }
  return x;
}
