import type { Terminal as Xterm } from "@xterm/xterm";

interface Internals {
  _core: { coreService: { isCursorHidden: boolean } };
}

/** A shared session may be larger than this view's container. This scrolls it so that the part that matters shows. */
export class InSight {
  readonly #xterm: Xterm;
  readonly #grid: HTMLElement;
  #followed = "";

  constructor(xterm: Xterm, grid: HTMLElement) {
    this.#xterm = xterm;
    this.#grid = grid;
  }

  /** Scrolls a cell into sight, given its line in the buffer. */
  reveal(line: number, x = 0): void {
    const [grid, { cols, rows, buffer, element }] = [this.#grid, this.#xterm];
    const screen = element?.querySelector(".xterm-screen")?.getBoundingClientRect();
    if (!screen) return;
    const box = grid.getBoundingClientRect();
    const [width, height] = [screen.width / cols, screen.height / rows];
    const top = screen.top - box.top + (line - buffer.active.viewportY) * height;
    grid.scrollTop += overflow(top - height / 2, 2 * height, grid.clientHeight);
    grid.scrollLeft += overflow(screen.left - box.left + (x - 2) * width, 5 * width, grid.clientWidth);
  }

  /**
   * Scrolls to the last line with text, and then to the cursor if it is visible. It does nothing until one of them
   * moves, so that a person can scroll away.
   */
  follow(): void {
    const grid = this.#grid;
    const { baseY, viewportY, cursorX, cursorY } = this.#xterm.buffer.active;
    if (viewportY !== baseY || (grid.scrollHeight <= grid.clientHeight && grid.scrollWidth <= grid.clientWidth)) return;
    let last = baseY + this.#xterm.rows - 1;
    while (last > baseY && !this.#xterm.buffer.active.getLine(last)?.translateToString().trim()) last--;
    const hasCursor = !(this.#xterm as unknown as Internals)._core.coreService.isCursorHidden;
    const now = [last - baseY, hasCursor && [cursorX, cursorY], grid.clientHeight, grid.scrollHeight].join();
    if (now === this.#followed) return;
    this.#followed = now;
    this.reveal(last);
    if (hasCursor) this.reveal(baseY + cursorY, cursorX);
  }
}

/** How far to scroll so that a span lies between 0 and `room`. */
function overflow(start: number, length: number, room: number): number {
  return start < 0 ? start : Math.max(0, start + length - room);
}
