import type { OlderLines } from "@pstdio/sdk/terminal";
import { boundCostlyOutput, type ScrollbackTop, useGlibcWidths } from "@pstdio/terminal-rules/screen";
import type { Terminal as Xterm } from "@xterm/xterm";
import { coreOf, dropRows, noteShift, type Row } from "./buffer-rows.ts";
import type { CommandMarks } from "./command-marks.ts";

interface ViewParts {
  xterm: Xterm;
  top: ScrollbackTop;
  commands: CommandMarks;
}

/** Each row is an argument of one call, and a call takes only so many. */
const ROWS_PER_SPLICE = 10_000;

/**
 * Puts older lines above those that a view has, unless `isWanted` turns false first. They are parsed by an xterm of
 * their own that nothing listens to, so they cannot ring, copy, answer or disturb the output that arrives meanwhile.
 */
export async function addOlderLines(view: ViewParts, older: OlderLines, isWanted: () => boolean): Promise<void> {
  const { xterm, top } = view;
  const { scrollback, windowsPty } = xterm.options;
  const Unseen = xterm.constructor as typeof Xterm;
  const unseen = new Unseen({ cols: older.cols, rows: 2, scrollback, windowsPty, allowProposedApi: true });
  try {
    boundCostlyOutput(unseen);
    useGlibcWidths(unseen);
    // Erasing the cursor's row parts it from the last line, which a resize would otherwise leave alone.
    await new Promise<void>((parsed) => unseen.write(`${older.text}\x1b[2K`, parsed));
    if (!isWanted()) return;
    unseen.resize(xterm.cols, 2);
    const source = coreOf(unseen).buffers.normal;
    const rows = Array.from({ length: source.ybase + source.y }, (_, y) => source.lines.get(y));
    const hasAddedAll = prepend(view, rows, older.continues);
    top.isWhole = older.isWhole && hasAddedAll && source.lines.length < source.lines.maxLength;
    // An open search, like the marks, looks at the buffer again after each write.
    xterm.write("");
  } finally {
    unseen.dispose();
  }
}

/** Adds as many of the last `rows` as there is room for, and tells whether that was all of them. */
function prepend({ xterm, commands }: ViewParts, rows: Row[], continues: boolean): boolean {
  const core = coreOf(xterm);
  const page = core.buffers.normal;
  // The view may begin with the end of a wrapped line, which the older lines have whole.
  let repeated = 0;
  while (!continues && rows.length > 0 && repeated < page.ybase && page.lines.get(repeated).isWrapped) repeated++;
  dropRows(xterm, repeated);
  const count = Math.min(rows.length, page.lines.maxLength - page.lines.length);
  const added = rows.slice(rows.length - count);
  for (let end = count; end > 0; end -= ROWS_PER_SPLICE) {
    page.lines.splice(0, 0, ...added.slice(Math.max(0, end - ROWS_PER_SPLICE), end));
  }
  if (core.buffers.active === page) core._selectionService?._handleTrim(-count);
  noteShift(xterm, count);
  commands.noteOlderLines(count);
  return count === rows.length;
}
