import {
  MAX_CELL_CHARS,
  MAX_CONTROL_STRING_CHARS,
  MAX_COPY_BYTES,
  MAX_LINK_ADDRESS_CHARS,
  MAX_SCREEN_LINKS,
} from "@pstdio/contract";
import { boundReflow, type Page } from "./costly-reflow.ts";

// xterm's public API can swallow a sequence but cannot change one, so this file uses its internals. That is safe only
// because xterm's version is pinned.

interface Line {
  getString(x: number): string;
  addCodepointToCell(x: number, codePoint: number, width: number): void;
}

interface StringParser {
  put(data: Uint32Array, start: number, end: number): void;
}

interface Parser {
  registerCsiHandler(
    id: { prefix?: string; final: string },
    handler: (params: { params: Int32Array }) => boolean,
  ): void;
  _oscParser: StringParser & { _state: number; _id: number; start(): void };
  _dcsParser: StringParser & { hook(id: number, params: unknown): void };
}

interface Link {
  id?: string;
  uri: string;
}

interface Links {
  registerLink(link: Link): number;
  addLineToLink(id: number, y: number): void;
  getLinkData(id: number): Link | undefined;
}

interface Core {
  buffer: {
    x: number;
    y: number;
    ybase: number;
    lines: { get(y: number): Line | undefined; set(y: number, line: Line): void };
    getBlankLine(): Line;
  };
  _inputHandler: { _parser: Parser };
  _oscLinkService: Links;
}

interface Size {
  readonly cols: number;
  readonly rows: number;
}

const OSC_ABORTED = 3;

/** The OSC with which a program asks to copy text. */
export const COPY_OSC = 52;

const boundedLineClasses = new WeakSet<Line>();

/**
 * Keeps output that is built to be costly from stalling or growing an xterm 6 terminal, headless or not.
 * Some bounds change what is shown, so the host's screen and every view must call it, once, before any output.
 */
export function boundCostlyOutput(terminal: Size): void {
  const core = (terminal as unknown as { _core: Core })._core;
  const parser = core._inputHandler._parser;
  boundCounts(terminal, core);
  boundStrings(parser);
  boundLinks(core._oscLinkService);
  boundMarks(Object.getPrototypeOf(core.buffer.getBlankLine()));
  boundReflow(core.buffer as unknown as Page);
  guardEraseAbove(core);
}

/**
 * Caps the count of the sequences for which xterm loops that many times. The cap is visible only for a repeat (`b`).
 */
function boundCounts(size: Size, core: Core): void {
  const parser = core._inputHandler._parser;
  const bound = (finals: string, most: () => number): void => {
    for (const final of finals) {
      parser.registerCsiHandler({ final }, ({ params }) => {
        params[0] = Math.min(params[0] ?? 0, most());
        return false;
      });
    }
  };
  bound("LMST", () => size.rows);
  bound("IZ", () => size.cols);
  bound("b", () => {
    const { x, y, ybase, lines } = core.buffer;
    const line = lines.get(ybase + y);
    const repeated = line?.getString(x - 1) || line?.getString(x - 2) || " ";
    // Each combining mark is repeated too, and costs several times what a letter does.
    return Math.ceil((size.cols * size.rows) / [...repeated].length ** 2);
  });
}

function boundStrings({ _oscParser: osc, _dcsParser: dcs }: Parser): void {
  let length = 0;
  const start = osc.start.bind(osc);
  osc.start = (): void => {
    length = 0;
    start();
  };
  const hook = dcs.hook.bind(dcs);
  dcs.hook = (id, params): void => {
    length = 0;
    hook(id, params);
  };
  const [putOsc, putDcs] = [osc.put.bind(osc), dcs.put.bind(dcs)];
  osc.put = (data, from, to): void => {
    // A copy is cut well past its limit and not dropped, so that a view can tell the person that it was too long.
    if (length <= 2 * MAX_COPY_BYTES) putOsc(data, from, to);
    length += to - from;
    if (length > MAX_CONTROL_STRING_CHARS && osc._id !== COPY_OSC) osc._state = OSC_ABORTED;
  };
  dcs.put = (data, from, to): void => {
    length += to - from;
    if (length <= MAX_CONTROL_STRING_CHARS) putDcs(data, from, to);
  };
}

/**
 * xterm tracks each line of each link, and visits them all at every scroll. This keeps only a table of the newest
 * links.
 */
function boundLinks(links: Links): void {
  const numbers = new Map<string, number>();
  const known = new Map<number, Link>();
  let count = 0;
  links.registerLink = (link): number => {
    const id = link.id ?? "";
    if (id.length + link.uri.length > MAX_LINK_ADDRESS_CHARS) return 0;
    const key = `${id};${link.uri}`;
    const number = numbers.get(key) ?? ++count;
    numbers.delete(key);
    numbers.set(key, number);
    known.set(number, link);
    for (const [oldest, itsNumber] of numbers) {
      if (numbers.size <= MAX_SCREEN_LINKS) break;
      numbers.delete(oldest);
      known.delete(itsNumber);
    }
    return number;
  };
  links.getLinkData = (number): Link | undefined => known.get(number);
  links.addLineToLink = (): void => undefined;
}

/**
 * Caps the combining marks in a cell. It patches the class of lines, since any other hook would slow every character.
 */
function boundMarks(lineClass: Line): void {
  if (boundedLineClasses.has(lineClass)) return;
  boundedLineClasses.add(lineClass);
  const add = lineClass.addCodepointToCell;
  lineClass.addCodepointToCell = function (this: Line, x, codePoint, width): void {
    if (this.getString(x).length < MAX_CELL_CHARS) add.call(this, x, codePoint, width);
  };
}

/**
 * Erasing up to the bottom right corner makes xterm touch the line below the screen, throw, and never parse again. This
 * makes sure that the line exists.
 */
function guardEraseAbove(core: Core): void {
  for (const id of [{ final: "J" }, { prefix: "?", final: "J" }]) {
    core._inputHandler._parser.registerCsiHandler(id, () => {
      const { buffer } = core;
      if (!buffer.lines.get(buffer.y + 1)) buffer.lines.set(buffer.y + 1, buffer.getBlankLine());
      return false;
    });
  }
}
