import { encodeKey, type KeyModeWatch, keyFor } from "@pstdio/terminal-rules/screen";
import type { Terminal as Xterm } from "@xterm/xterm";
import { appendButton } from "./elements.ts";

const ARROWS = { left: "←", down: "↓", up: "↑", right: "→" };

/**
 * Makes a swipe scroll, which xterm does only for a wheel. On the alternate screen, or with mouse reporting, the swipe
 * becomes wheel events for the program.
 */
export function scrollOnSwipe(xterm: Xterm): void {
  const element = xterm.element as HTMLElement;
  let lastY = 0;
  element.addEventListener("touchstart", ({ touches }) => (lastY = touches[0]?.clientY ?? 0), { passive: true });

  function onMove(event: TouchEvent): void {
    const [touch, second] = event.touches;
    const screen = element.querySelector(".xterm-screen");
    if (!touch || second || !screen) return;
    const { type, viewportY, baseY } = xterm.buffer.active;
    const isOwn = type === "normal" && xterm.modes.mouseTrackingMode === "none";
    const moved = lastY - touch.clientY;
    // Leave the swipe to the browser at either end of the scrollback, or while an oversized grid can still scroll.
    const isAtEnd = isOwn && (moved < 0 ? viewportY === 0 : viewportY === baseY);
    const grid = element.parentElement as HTMLElement;
    const canGridScroll = moved < 0 ? grid.scrollTop > 0 : grid.scrollTop + grid.clientHeight < grid.scrollHeight - 1;
    if (isAtEnd || canGridScroll || !event.cancelable) return;
    event.preventDefault();
    const rowHeight = screen.clientHeight / xterm.rows;
    const lines = Math.trunc(moved / rowHeight);
    lastY -= lines * rowHeight;
    if (isOwn) return xterm.scrollLines(lines);
    const { clientX, clientY } = touch;
    const wheel = { clientX, clientY, deltaY: Math.sign(lines), deltaMode: WheelEvent.DOM_DELTA_LINE, bubbles: true };
    for (let left = Math.abs(lines); left > 0; left--) screen.dispatchEvent(new WheelEvent("wheel", wheel));
  }
  element.addEventListener("touchmove", onMove, { passive: false });
}

/**
 * Fills `row` with the keys that a touch keyboard lacks. It returns a filter for typed text, which applies the row's Ctrl
 * while that is held.
 */
export function addKeyRow(row: HTMLElement, xterm: Xterm, modes: KeyModeWatch): (text: string) => string {
  // The keyboard would close if the focus left the terminal.
  row.addEventListener("mousedown", (event) => event.preventDefault());

  function holdCtrl(isHeld: boolean): boolean {
    const wasHeld = ctrl.getAttribute("aria-pressed") === "true";
    ctrl.setAttribute("aria-pressed", String(isHeld));
    return wasHeld;
  }
  function press(name: string): void {
    const bytes = encodeKey({ name, ctrl: holdCtrl(false), alt: false, shift: false }, modes.current);
    xterm.input(bytes, true);
  }
  appendButton(row, "Esc", () => press("escape"));
  appendButton(row, "Tab", () => press("tab"));
  const ctrl = appendButton(row, "Ctrl", () => {
    holdCtrl(!holdCtrl(false));
    xterm.focus();
  });
  for (const [name, symbol] of Object.entries(ARROWS)) appendButton(row, symbol, () => press(name), `Arrow ${name}`);
  holdCtrl(false);

  return (text) =>
    /^[ -~]$/.test(text) && holdCtrl(false)
      ? encodeKey({ ...keyFor(text.toLowerCase()), ctrl: true }, modes.current)
      : text;
}
