import type { Terminal as Xterm } from "@xterm/xterm";

/** The `keyCode` of a key that an input method has taken. */
const TAKEN_KEY = 229;

interface Internals {
  _core: { _compositionHelper: { _isSendingComposition: boolean; _handleAnyTextareaChanges(): void } };
}

/**
 * Sends what an input method types outside a composition, from its input events. xterm instead looks at its text area
 * a moment after each key, which loses or repeats characters when keys overlap.
 */
export function sendInputMethodText(xterm: Xterm): void {
  const helper = (xterm as unknown as Internals)._core._compositionHelper;
  helper._handleAnyTextareaChanges = () => {};
  let isTaken = false;
  function onInput(event: Event): void {
    const { data, inputType, isComposing } = event as InputEvent;
    if (!isTaken || isComposing || helper._isSendingComposition || inputType.includes("Composition")) return;
    event.stopPropagation();
    const text = inputType.startsWith("delete") ? "\x7f" : data;
    if (text) xterm.input(text, true);
  }
  xterm.element?.addEventListener("keydown", ({ keyCode }) => (isTaken = keyCode === TAKEN_KEY), true);
  xterm.element?.addEventListener("input", onInput, true);
}
