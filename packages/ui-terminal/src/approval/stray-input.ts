/** Longer than the gaps in a burst of typing or a double click, and shorter than it takes to read a prompt. */
const PAUSE_MS = 700;

const MODIFIERS = new Set(["Shift", "Control", "Alt", "Meta", "CapsLock", "Insert"]);

/**
 * Keeps input that was meant for something else from answering. The buttons work only after a pause, and a key that
 * means nothing in the dialog starts the pause again and moves the focus to `rest`, where Enter does nothing.
 */
export function ignoreStrayInput(dialog: HTMLElement, rest: HTMLElement, signal: AbortSignal): void {
  const buttons = [...dialog.querySelectorAll("button")];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isReady = false;

  function setReady(ready: boolean): void {
    isReady = ready;
    for (const button of buttons) button.disabled = !ready;
  }

  function pause(): void {
    rest.focus({ preventScroll: true });
    setReady(false);
    clearTimeout(timer);
    timer = setTimeout(setReady, PAUSE_MS, true);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (key === "Escape" || MODIFIERS.has(key)) return;
    const presses = key === "Enter" || key === " ";
    const isOnButton = buttons.some((button) => button === event.target);
    if (isReady && (key === "Tab" || (presses && isOnButton && !event.repeat))) return;
    if (presses || key === "Tab") event.preventDefault();
    pause();
  }

  dialog.addEventListener("keydown", onKeyDown, { signal });
  // Pause again when the user comes back to the tab, since they have not read the prompt yet.
  document.addEventListener("visibilitychange", pause, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  pause();
}
