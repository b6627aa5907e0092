// Like costly-output.ts, this file uses xterm's internals, which is safe only because its version is pinned.

type ByColumn = Record<number, unknown>;

interface Line {
  length: number;
  isWrapped: boolean;
  _combined: ByColumn;
  _extendedAttrs: ByColumn;
  getWidth(x: number): number;
  hasContent(x: number): number;
  isCombined(x: number): number;
  getTrimmedLength(): number;
  resize(cols: number, fill: unknown): boolean;
  copyCellsFrom(source: Line, from: number, to: number, count: number, isReversed: boolean): void;
}

export interface Page {
  y: number;
  ybase: number;
  /** The width before the resize that is in progress. */
  _cols: number;
  _optionsService: { rawOptions: { reflowCursorLine?: boolean } };
  lines: { length: number; maxLength: number; get(y: number): Line; set(y: number, line: Line): void };
  getBlankLine(): Line;
  _reflowSmaller(cols: number, rows: number): void;
}

const boundedPageClasses = new WeakSet<Page>();

/** Makes a resize cost no more than the rows that it leaves. It patches classes, since a reset makes new buffers. */
export function boundReflow(page: Page): void {
  const pageClass: Page = Object.getPrototypeOf(page);
  if (boundedPageClasses.has(pageClass)) return;
  boundedPageClasses.add(pageClass);
  const reflow = pageClass._reflowSmaller;
  pageClass._reflowSmaller = function (this: Page, cols, rows): void {
    dropDoomedRows(this, cols);
    // xterm also stores the rows that do not fit, above the first. Its list is a ring, so they would replace the last.
    const { lines } = this;
    const { set } = lines;
    lines.set = (y, line): void => void (y >= 0 && set.call(lines, y, line));
    reflow.call(this, cols, rows);
    Reflect.deleteProperty(lines, "set");
  };
  boundSideTables(Object.getPrototypeOf(page.getBlankLine()));
}

/**
 * xterm cuts all of its text into narrow rows, up to 750,000 of them, and then throws away those that the scrollback
 * has no room for. This empties the rows at the top whose text would be thrown away.
 */
function dropDoomedRows(page: Page, cols: number): void {
  const { lines } = page;
  const cursor = page._optionsService.rawOptions.reflowCursorLine ? -1 : page.ybase + page.y;
  // Twice what fits, since xterm also takes rows from the bottom, and moves its viewport by the rows that it adds.
  let room = 2 * lines.maxLength;
  for (let last = lines.length - 1, first = last; last >= 0; last = --first) {
    while (first > 0 && lines.get(first).isWrapped) first--;
    if (cursor >= first && cursor <= last) continue;
    for (let y = last; y >= first; y--) {
      room -= (y === last ? lines.get(y).getTrimmedLength() : page._cols) / cols - 1;
      if (room > 0) continue;
      const kept = rowToCutAt(page, cols, first, y);
      lines.get(kept).isWrapped = false;
      for (let above = 0; above < kept; above++) lines.set(above, page.getBlankLine());
      return;
    }
  }
}

/**
 * The last row of a wrapped line, up to `last`, whose first cell will start a row at the new width too. Cutting there
 * leaves every later break where it would have been. Plain text has one in every `cols` rows. If wide characters keep
 * the two widths out of step for much longer, the bound matters more than the breaks.
 */
function rowToCutAt({ lines, _cols: oldCols }: Page, cols: number, first: number, last: number): number {
  let found = first;
  let end = cols;
  for (let y = first; y < last; y++) {
    const line = lines.get(y);
    const endsInGap =
      !line.hasContent(oldCols - 1) && line.getWidth(oldCols - 1) === 1 && lines.get(y + 1).getWidth(0) === 2;
    const length = oldCols - Number(endsInGap);
    for (; end <= length; end += cols) if (line.getWidth(end - 1) === 2) end--;
    end -= length;
    if (end === cols || (end === 1 && lines.get(y + 1).getWidth(0) === 2)) found = y + 1;
  }
  return last - found > 4 * cols ? last : found;
}

/** A row keeps its combining marks and links in tables, and xterm lists a whole table to copy or keep a few cells. */
function boundSideTables(lineClass: Line): void {
  const { copyCellsFrom, resize } = lineClass;
  const none = {};
  lineClass.copyCellsFrom = function (this: Line, source, from, to, count, isReversed): void {
    const [marks, ownMarks] = [source._combined, this._combined];
    for (let done = 0; done < count; done++) {
      const x = isReversed ? count - 1 - done : done;
      if (source.isCombined(from + x)) ownMarks[to + x] = marks[from + x];
    }
    source._combined = none;
    copyCellsFrom.call(this, source, from, to, count, isReversed);
    source._combined = marks;
  };
  lineClass.resize = function (this: Line, cols, fill): boolean {
    if (cols >= this.length) return resize.call(this, cols, fill);
    const [marks, attributes] = [this._combined, this._extendedAttrs];
    this._combined = this._extendedAttrs = none;
    const isWasteful = resize.call(this, cols, fill);
    this._combined = firstColumns(marks, cols);
    this._extendedAttrs = firstColumns(attributes, cols);
    return isWasteful;
  };
}

function firstColumns(table: ByColumn, cols: number): ByColumn {
  const kept: ByColumn = {};
  for (let x = 0; x < cols; x++) if (table[x] !== undefined) kept[x] = table[x];
  return kept;
}
