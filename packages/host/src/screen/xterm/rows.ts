import type { Terminal } from "@xterm/headless";
import { coreOf, type Line, type Page } from "./internals.ts";

/** A cell is three words, of which the first packs its character. */
const CELL_WORDS = 3;
const CONTENT = { any: 0x3fffff, width: 0xc00000 };
/** Characters from here on are outside the Basic Multilingual Plane, or are the flag of a cell with combining marks. */
const PAST_THREE_BYTES = 0x10000;
const [TAB, NEWLINE, SPACE, DELETE] = [0x09, 0x0a, 0x20, 0x7f];
/** The most bytes that one cell gives, with all its combining marks. */
const MAX_CELL_BYTES = 128;
/** Tabs remembered at one column. They pile up at the right edge, where a tab does not move. */
const MAX_TABS_AT_EDGE = 1024;

const encoder = new TextEncoder();

export type PageName = "normal" | "alt";

/** The rows of the normal or the alternate screen as text. xterm forgets a tab once it has moved the cursor, so this remembers them. */
export class Rows {
  readonly #terminal: Terminal;
  readonly #name: PageName;
  /** For each row that has had a tab: by the column where one began, where it ended and how many there were. */
  readonly #tabs = new WeakMap<Line, Map<number, { end: number; count: number }>>();
  #bytes = new Uint8Array(4096);

  /** `beforeScroll` is called when the top row is about to leave the screen. */
  constructor(terminal: Terminal, name: PageName, beforeScroll: () => void) {
    this.#name = name;
    this.#terminal = terminal;
    const { _bufferService: service, _inputHandler: input } = coreOf(terminal);
    const scroll = service.scroll.bind(service);
    service.scroll = (pen, isWrapped): void => {
      if (this.isShown && this.page.scrollTop === 0) beforeScroll();
      scroll(pen, isWrapped);
      // xterm reuses the oldest row's object for the new row, so forget that row's tabs.
      if (this.isShown) this.#tabs.delete(this.#line(this.page.scrollBottom));
    };
    const tab = input.tab.bind(input);
    input.tab = (): boolean => {
      const start = this.page.x;
      tab();
      if (this.isShown) this.#noteTab(start);
      return true;
    };
    terminal.parser.registerCsiHandler({ final: "K" }, ([mode]) =>
      this.#forgetTabs(this.page.y, mode ? 0 : this.page.x),
    );
    terminal.parser.registerCsiHandler({ final: "J" }, ([mode]) => {
      for (let y = mode ? 0 : this.page.y + 1; y < terminal.rows; y++) this.#forgetTabs(y, 0);
      return this.#forgetTabs(this.page.y, this.page.x);
    });
  }

  get page(): Page {
    return coreOf(this.#terminal).buffers[this.#name];
  }

  /** False while the other screen is up. */
  get isShown(): boolean {
    return coreOf(this.#terminal).buffers.active === this.page;
  }

  /**
   * Row `y`, counted from the top of the screen, as UTF-8 that is good until the next call. It starts with a newline,
   * unless it carries on the row above. Spaces that were printed are kept, and the untouched end of the row is not.
   */
  bytesOf(y: number, fromColumn = 0): Uint8Array {
    const line = this.#line(y);
    const cells = line._data;
    const tabs = this.#tabs.get(line);
    let end = line.length;
    while (end > 0 && !((cells[(end - 1) * CELL_WORDS] as number) & CONTENT.any)) end--;
    if (tabs) end = Math.max(end, ...[...tabs.keys()].map((x) => x + 1));
    const most = end * MAX_CELL_BYTES + 2 * MAX_TABS_AT_EDGE;
    if (this.#bytes.length < most) this.#bytes = new Uint8Array(most);

    const bytes = this.#bytes;
    let length = 0;
    if (!line.isWrapped) bytes[length++] = NEWLINE;
    for (let x = fromColumn; x < end; x++) {
      const cell = cells[x * CELL_WORDS] as number;
      const content = cell & CONTENT.any;
      const tab = tabs?.get(x);
      if (tab && isUntouched(cells, x, tab.end)) {
        bytes.fill(TAB, length, length + tab.count);
        length += tab.count;
        if (tab.end > x) x = tab.end - 1;
        if (tab.end > x || content === 0) continue;
      }
      if (content >= PAST_THREE_BYTES) length += encoder.encodeInto(line.getString(x), bytes.subarray(length)).written;
      else if (content > DELETE) length = putCharacter(content, bytes, length);
      // An empty cell of no width is the second half of a wide character.
      else if (content !== 0 || cell & CONTENT.width) bytes[length++] = content || SPACE;
    }
    return bytes.subarray(0, length);
  }

  #line(y: number): Line {
    return this.page.lines.get(this.page.ybase + y);
  }

  #noteTab(start: number): void {
    const { x: end, y } = this.page;
    const line = this.#line(y);
    const tabs = this.#tabs.get(line) ?? new Map();
    const before = end === start ? (tabs.get(start)?.count ?? 0) : 0;
    this.#tabs.set(line, tabs.set(start, { end, count: Math.min(before + 1, MAX_TABS_AT_EDGE) }));
  }

  #forgetTabs(y: number, fromColumn: number): false {
    const tabs = this.isShown ? this.#tabs.get(this.#line(y)) : undefined;
    for (const x of tabs?.keys() ?? []) if (x >= fromColumn) tabs?.delete(x);
    return false;
  }
}

/** Writes a character of two or three bytes, and gives the new length. `TextEncoder` would triple the cost of CJK text. */
function putCharacter(code: number, bytes: Uint8Array, length: number): number {
  let at = length;
  if (code < 0x800) bytes[at++] = 0xc0 | (code >> 6);
  else {
    bytes[at++] = 0xe0 | (code >> 12);
    bytes[at++] = 0x80 | ((code >> 6) & 0x3f);
  }
  bytes[at++] = 0x80 | (code & 0x3f);
  return at;
}

function isUntouched(cells: Uint32Array, from: number, to: number): boolean {
  for (let x = from; x < to; x++) if ((cells[x * CELL_WORDS] as number) & CONTENT.any) return false;
  return true;
}
