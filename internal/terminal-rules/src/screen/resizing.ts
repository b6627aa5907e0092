// xterm has no option for any of this, so this file uses its internals. That is safe only because its version is pinned.

interface Line {
  length: number;
  getWidth(x: number): number;
  setCell(x: number, cell: unknown): void;
  resize(cols: number, fill: unknown): void;
}

interface Page {
  x: number;
  y: number;
  ybase: number;
  savedY: number;
  lines: { length: number; get(y: number): Line };
  getNullCell(): unknown;
}

interface Core {
  buffers: { normal: Page; alt: Page };
  _bufferService: { resize(cols: number, rows: number): void };
}

/**
 * Keeps a resize of an xterm 6 terminal from making later output overwrite earlier output. It changes what is shown, so
 * the host's screen and every view must call it, once.
 */
export function keepPlaceOnResize(terminal: object): void {
  const core = (terminal as { _core: Core })._core;
  const service = core._bufferService;
  const resize = service.resize.bind(service);
  service.resize = (cols, rows): void => {
    const { normal, alt } = core.buffers;
    const cursors = [normal, alt].map((page) => ({ page, x: page.x, isSaved: page.savedY === page.ybase + page.y }));
    resize(cols, rows);
    for (const { page, x, isSaved } of cursors) {
      // xterm moves a cursor that is past the new edge onto the last character. From the edge, the next one wraps.
      page.x = Math.min(x, cols);
      // A full-screen program returns to this row when it ends.
      if (isSaved) page.savedY = page.ybase + page.y;
      for (let y = 0; y < page.lines.length; y++) {
        const line = page.lines.get(y);
        if (y === page.ybase + page.y) line.resize(cols, page.getNullCell());
        // The cursor's line is cut and not rewrapped, which can leave half of a wide character.
        if (line.length === cols && line.getWidth(cols - 1) === 2) line.setCell(cols - 1, page.getNullCell());
      }
    }
  };
}
