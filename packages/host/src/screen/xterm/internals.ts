import { Terminal } from "@xterm/headless";

// The parts of xterm's state that its API does not expose. Its version is pinned, and the screen's tests fail if any of this moves.

/** Colours and attributes, packed as xterm packs them. */
export interface Pen {
  fg: number;
  bg: number;
  extended: { _ext: number; urlId: number };
}

/** The bit of `bg` which says that `extended` counts. */
export const HAS_EXTENDED = 0x10000000;

export interface Cell extends Pen {
  getChars(): string;
  getWidth(): number;
}

export interface Line {
  _data: Uint32Array;
  isWrapped: boolean;
  length: number;
  loadCell(x: number, into: Cell): Cell;
  insertCells(x: number, count: number, fill: Cell): void;
  getWidth(x: number): number;
  getString(x: number): string;
}

/** Undefined is ASCII. */
export type Charset = object | undefined;

export interface Page {
  lines: {
    length: number;
    isFull: boolean;
    get(y: number): Line;
    /** Moves the first line of a full list to its end, and gives it as it is. */
    recycle(): Line;
  };
  x: number;
  y: number;
  ybase: number;
  scrollTop: number;
  scrollBottom: number;
  tabs: Record<number, boolean | undefined>;
  savedX: number;
  /** Counted from the top of the scrollback. */
  savedY: number;
  savedCurAttrData: Pen;
  savedCharset: Charset;
  _memoryCleanupQueue: object;
  getNullCell(pen: Pen): Cell;
  getBlankLine(pen: Pen): Line;
}

export interface Parser {
  currentState: number;
  /** Non-zero right after a character, which a combining mark would join and REP would repeat. */
  precedingJoinState: number;
  _collect: number;
  _params: { toArray(): (number | number[])[] };
  _oscParser: {
    _state: number;
    _id: number;
    _active: { _data: string; _hitLimit: boolean }[];
    end(isWhole: boolean, resumedWith?: boolean): unknown;
  };
}

export interface Core {
  buffers: { normal: Page; alt: Page; active: Page };
  _bufferService: { scroll(pen: Pen, isWrapped?: boolean): void; resize(cols: number, rows: number): void };
  coreService: {
    isCursorHidden: boolean;
    modes: { insertMode: boolean };
    decPrivateModes: { cursorStyle?: "block" | "underline" | "bar"; cursorBlink?: boolean; wraparound: boolean };
  };
  coreMouseService: { activeEncoding: "DEFAULT" | "SGR" | "SGR_PIXELS" };
  _charsetService: { charset: Charset; glevel: number; _charsets: Charset[] };
  /** It has a value on old Windows, where xterm guesses at each line feed whether the line runs on. */
  _windowsWrappingHeuristics: { value: object | undefined };
  _oscLinkService: { getLinkData(id: number): { id?: string; uri: string } | undefined };
  _inputHandler: {
    _activeBuffer: Page;
    _curAttrData: Pen;
    _windowTitle: string;
    _parser: Parser;
    /** Returns a promise if a handler has stopped it. It must then be called again, with that handler's result. */
    parse(output: string | Uint8Array, resumedWith?: boolean): unknown;
    repeatPrecedingCharacter(sequence: { params: Int32Array }): unknown;
    print(codePoints: Uint32Array, start: number, end: number): void;
    /** The pen that fills a new row. */
    _eraseAttrData(): Pen;
    lineFeed(): boolean;
    tab(): boolean;
    selectCharset(slotAndName: string): void;
  };
}

export function coreOf(terminal: Terminal): Core {
  return (terminal as unknown as { _core: Core })._core;
}

/** What a snapshot needs of xterm's state, beyond what its API tells. */
export function hiddenState(terminal: Terminal) {
  const { buffers, coreService, coreMouseService, _charsetService, _oscLinkService, _inputHandler } = coreOf(terminal);
  return {
    buffers,
    pen: _inputHandler._curAttrData,
    title: _inputHandler._windowTitle,
    parser: _inputHandler._parser,
    charsets: { charset: _charsetService.charset, glevel: _charsetService.glevel, slots: _charsetService._charsets },
    links: _oscLinkService,
    cursor: { ...coreService.decPrivateModes, isHidden: coreService.isCursorHidden },
    mouseEncoding: coreMouseService.activeEncoding,
  };
}

export type HiddenState = ReturnType<typeof hiddenState>;

/** Has `around` carry out each resize of the terminal's buffers. */
export function aroundResize(terminal: Terminal, around: (resize: () => void) => void): void {
  const service = coreOf(terminal)._bufferService;
  const resize = service.resize.bind(service);
  service.resize = (cols, rows): void => around(() => resize(cols, rows));
}

export function isBetweenSequences(terminal: Terminal): boolean {
  return coreOf(terminal)._inputHandler._parser.currentState === 0;
}

export function emptyCell(terminal: Terminal): Cell {
  return terminal.buffer.normal.getNullCell() as unknown as Cell;
}

let charsetNames: Map<Charset, string> | undefined;

/** The letter that selects a charset. xterm keeps only the table, so a spare terminal is asked for each. */
export function nameOfCharset(charset: Charset): string {
  if (!charset) return "B";
  if (!charsetNames) {
    const spare = new Terminal();
    const core = coreOf(spare);
    charsetNames = new Map();
    for (const name of "0A4C5RQKYE6ZH7=") {
      core._inputHandler.selectCharset(`(${name}`);
      charsetNames.set(core._charsetService.charset, name);
    }
    spare.dispose();
  }
  return charsetNames.get(charset) ?? "B";
}

/** xterm puts off tidying up after a resize, and then warns on the console if a busy machine makes that slow. */
export function tidyAtOnce(terminal: Terminal): void {
  const queues = Object.getPrototypeOf(coreOf(terminal).buffers.normal._memoryCleanupQueue);
  queues.enqueue = (step: () => boolean): void => {
    while (step());
  };
}
