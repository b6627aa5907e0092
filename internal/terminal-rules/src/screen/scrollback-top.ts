// xterm's API does not say when rows enter or leave the scrollback, so this file uses its internals. That is safe only
// because xterm's version is pinned.

type Listen<Change> = (listener: (change: Change) => void) => unknown;

interface Page {
  y: number;
  ybase: number;
  /** The width before the resize that is in progress. */
  _cols: number;
  lines: {
    get(y: number): { isWrapped: boolean };
    onTrim: Listen<number>;
    onInsert: Listen<{ index: number; amount: number }>;
    onDelete: Listen<{ index: number; amount: number }>;
  };
}

interface Xterm {
  cols: number;
  parser: { registerCsiHandler(id: { final: string }, handler: (params: unknown[]) => boolean): unknown };
}

interface Buffers {
  normal: Page;
  active: Page;
  onBufferActivate: Listen<unknown>;
}

/** Follows where the text that a person wants to see begins in the normal buffer, and whether any of it has been lost. */
export class ScrollbackTop {
  /** The rows above this one have been cleared. */
  row = 0;
  /** False once output has scrolled out of the buffer, until the buffer is next cleared. */
  isWhole = true;
  /** Goes up whenever the text at the top is lost or cleared. */
  changes = 0;
  readonly #buffers: Buffers;

  constructor(xterm: Xterm) {
    const { buffers } = (xterm as unknown as { _core: { buffers: Buffers } })._core;
    this.#buffers = buffers;
    let page = this.#follow(xterm);
    buffers.onBufferActivate(() => {
      // A full reset makes new buffers.
      if (page !== buffers.normal) page = this.#follow(xterm);
    });
    xterm.parser.registerCsiHandler({ final: "J" }, ([mode = 0]) => {
      if (buffers.active !== page) return false;
      if (mode === 3) this.beginAt(Math.max(this.row, page.ybase));
      // What is drawn on erased rows is new, even above the place of a clear.
      else if (mode !== 1) this.row = Math.min(this.row, page.ybase + (mode === 0 ? page.y : 0));
      return false;
    });
  }

  /** Counts everything above the cursor's line as cleared. */
  clear(): void {
    const { lines, ybase, y } = this.#buffers.normal;
    let row = ybase + y;
    while (row > ybase && lines.get(row).isWrapped) row--;
    this.beginAt(row);
  }

  beginAt(row: number): void {
    this.row = row;
    this.isWhole = true;
    this.changes++;
  }

  #follow(xterm: Xterm): Page {
    const page = this.#buffers.normal;
    this.beginAt(0);
    page.lines.onTrim((amount) => {
      this.row -= amount;
      if (this.row >= 0) return;
      this.beginAt(0);
      this.isWhole = false;
    });
    page.lines.onInsert(({ index, amount }) => {
      // Rows that a resize adds just above the top belong to the cleared line before it.
      if (index < this.row || (index === this.row && index > 0 && page._cols !== xterm.cols)) this.row += amount;
    });
    page.lines.onDelete(({ index, amount }) => {
      if (index < this.row) this.row = Math.max(index, this.row - amount);
    });
    return page;
  }
}
