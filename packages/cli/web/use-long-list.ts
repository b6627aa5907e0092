import { type CSSProperties, type KeyboardEvent, type RefObject, type UIEvent, useState } from "react";

/** A row's height, which must match the stylesheet. */
const ROW_PX = 54;
const SPARE_ROWS = 6;

interface LongList {
  /** The rows to render are those from `first` up to `end`. */
  first: number;
  end: number;
  /** For the element around the rows, which stands in for all those out of sight. */
  spacing: CSSProperties;
  onScroll(event: UIEvent): void;
  /** Scrolls no further than it must to show a row. */
  reveal(index: number): void;
  /** The row to which a key moves from the row `from`, or `undefined` for any other key. */
  rowFor(event: KeyboardEvent, from: number): number | undefined;
}

/** For a list box of any length, which renders only the rows in sight. */
export function useLongList(list: RefObject<HTMLElement | null>, count: number): LongList {
  const [scrollTop, setScrollTop] = useState(0);
  const first = Math.max(0, Math.min(Math.floor(scrollTop / ROW_PX), count) - SPARE_ROWS);
  return {
    first,
    end: first + Math.ceil(screen.height / ROW_PX) + 2 * SPARE_ROWS,
    spacing: { height: count * ROW_PX, paddingTop: first * ROW_PX },
    onScroll: (event) => setScrollTop(event.currentTarget.scrollTop),
    reveal(index) {
      const box = list.current;
      if (box)
        box.scrollTop = Math.min(index * ROW_PX, Math.max(box.scrollTop, (index + 1) * ROW_PX - box.clientHeight));
    },
    rowFor({ key, altKey, ctrlKey, metaKey }, from) {
      const page = Math.floor((list.current?.clientHeight ?? 0) / ROW_PX);
      const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count }[key];
      if (step === undefined || altKey || ctrlKey || metaKey) return undefined;
      return Math.max(0, Math.min(from + step, count - 1));
    },
  };
}
