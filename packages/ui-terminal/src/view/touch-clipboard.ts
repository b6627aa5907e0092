import type { Terminal as Xterm } from "@xterm/xterm";
import { append, appendButton } from "./elements.ts";
import { openQuestion } from "./paste-question.ts";
import { copySelection } from "./shortcuts.ts";

const LONG_PRESS_MS = 450;
/** A finger that has moved further than this is swiping. */
const SLOP_PX = 10;

/** A long press selects the word under the finger, and dragging on from there extends the selection. */
export function selectOnLongPress(xterm: Xterm): void {
  const element = xterm.element as HTMLElement;
  let press: { start: Touch; timer: ReturnType<typeof setTimeout>; word?: [number, number] } | undefined;

  /** Cells are counted from the start of the buffer. */
  function cellAt({ clientX, clientY }: Touch): number {
    const { left, top, width, height } = (element.querySelector(".xterm-screen") as Element).getBoundingClientRect();
    const place = (part: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(part * count)));
    const line = xterm.buffer.active.viewportY + place((clientY - top) / height, xterm.rows);
    return line * xterm.cols + place((clientX - left) / width, xterm.cols);
  }

  function wordAt(at: number): [number, number] {
    const lineOf = (cell: number) => xterm.buffer.active.getLine(Math.floor(cell / xterm.cols));
    const isText = (cell: number): boolean => {
      const content = lineOf(cell)?.getCell(cell % xterm.cols);
      return content !== undefined && (content.getWidth() === 0 || content.getChars().trim() !== "");
    };
    const joinsPrevious = (cell: number): boolean =>
      cell > 0 && isText(cell) && isText(cell - 1) && (cell % xterm.cols > 0 || lineOf(cell)?.isWrapped === true);
    let [first, last] = [at, at];
    while (joinsPrevious(first)) first--;
    while (joinsPrevious(last + 1)) last++;
    return [first, last];
  }

  function select(...cells: number[]): void {
    const [first, last] = [Math.min(...cells), Math.max(...cells)];
    xterm.select(first % xterm.cols, Math.floor(first / xterm.cols), last - first + 1);
  }

  function end(): void {
    clearTimeout(press?.timer);
    press = undefined;
  }

  function onStart({ touches: [start, second], target }: TouchEvent): void {
    end();
    if (!start || second || !target) return;
    const timer = setTimeout(() => {
      if (!press || !element.isConnected) return;
      press.word = wordAt(cellAt(start));
      select(...press.word);
    }, LONG_PRESS_MS);
    press = { start, timer };
  }

  function onMove(event: TouchEvent): void {
    const [touch] = event.touches;
    if (!press || !touch) return;
    if (press.word) {
      event.preventDefault();
      event.stopPropagation();
      select(...press.word, cellAt(touch));
    } else if (Math.hypot(touch.clientX - press.start.clientX, touch.clientY - press.start.clientY) > SLOP_PX) end();
  }

  element.addEventListener("touchstart", onStart, { passive: true });
  element.addEventListener("touchmove", onMove, { capture: true, passive: false });
  element.addEventListener("touchcancel", end);
  element.addEventListener("touchend", (event) => {
    // The click that would follow would clear the selection.
    if (press?.word && event.cancelable) event.preventDefault();
    end();
  });
  function onMenu(event: Event): void {
    if (!press) return;
    event.preventDefault();
    event.stopPropagation();
  }
  element.addEventListener("contextmenu", onMenu, true);
}

/** Adds a key that copies while there is a selection, and otherwise pastes. */
export function addClipboardKey(row: HTMLElement, xterm: Xterm, paste: (text: string) => void): void {
  const key = appendButton(row, "Paste", async () => {
    if (xterm.hasSelection()) return copySelection(xterm);
    try {
      paste(await navigator.clipboard.readText());
    } catch {
      offerField();
    }
  });
  xterm.onSelectionChange(() => {
    key.textContent = xterm.hasSelection() ? "Copy" : "Paste";
  });

  /** A sandboxed frame or a plain HTTP page may not read the clipboard, but the system's own menu pastes into a field. */
  function offerField(): void {
    const root = row.parentElement as HTMLElement;
    const { box, close } = openQuestion(xterm, root, { role: "dialog", "aria-label": "Paste" });
    const hint = "Press and hold here to paste";
    const field = append(box, "textarea", { placeholder: hint, "aria-label": hint });
    appendButton(box, "Cancel", close);
    field.addEventListener("input", (event) => {
      // A keyboard's clipboard key inserts its text as typing, but all at once.
      const { inputType, data, isComposing } = event as InputEvent;
      if (isComposing || (inputType !== "insertFromPaste" && (data ?? "").length < 2)) return;
      close();
      paste(field.value);
    });
    field.focus();
  }
}
