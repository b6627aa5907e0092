import { encodeKey, type Key, type KeyModeWatch, keyFor, keyNames } from "@pstdio/terminal-rules/screen";
import type { Terminal as Xterm } from "@xterm/xterm";

/**
 * Sends a key with the bytes that the host's `key()` would use, in the cases that xterm gets wrong: keyboard modes that
 * it does not know, and a few combinations that it drops. It returns whether it has sent the key.
 */
export function sendKey(xterm: Xterm, modes: KeyModeWatch, event: KeyboardEvent): boolean {
  const key = event.type === "keydown" && !event.defaultPrevented ? keyOf(event) : undefined;
  if (!key || isForView(key)) return false;
  const { name, ctrl, alt, shift } = key;
  const isModified = ctrl || alt || shift;
  // Outside those modes, leave the browser its shortcuts, such as Ctrl+Shift+I, and leave text to xterm.
  const isOurs = modes.isExtended || (name.length > 1 && isModified) || (ctrl && (alt || name === "/"));
  const bytes = encodeKey(key, modes.current);
  // A key that only types its character is always xterm's, which knows about Caps Lock and dead keys.
  if (!isOurs || bytes === event.key) return false;
  event.preventDefault();
  event.stopPropagation();
  xterm.input(bytes, true);
  return true;
}

/** Whether the key scrolls the view (Shift+PageUp) or copies (Ctrl+Insert). */
function isForView({ name, ctrl, alt, shift }: Key): boolean {
  return !alt && ctrl !== shift && (shift ? name.startsWith("page") : name === "insert");
}

function keyOf(event: KeyboardEvent): Key | undefined {
  const { ctrlKey: ctrl, altKey: alt, shiftKey: shift } = event;
  const platform = navigator.platform;
  // AltGr, which Windows reports as Ctrl and Alt, and a Mac's Option key both type characters.
  const typesCharacter =
    event.getModifierState("AltGraph") || (alt && (platform.startsWith("Mac") || (ctrl && platform.startsWith("Win"))));
  if (event.metaKey || event.isComposing) return undefined;
  const name = event.key.replace(/^Arrow/, "").toLowerCase();
  if (keyNames().includes(name)) return { name, ctrl, alt, shift };
  if (typesCharacter || [...event.key].length !== 1) return undefined;
  // On a layout with no Latin letters, go by the key's position, so that Ctrl+C still works.
  const letter = ctrl && /^[^ -~]$/.test(event.key) ? /^Key(.)$/.exec(event.code)?.[1] : undefined;
  const isChord = (ctrl || alt) && /^[a-z]$/i.test(letter ?? event.key);
  const key = keyFor(isChord ? (letter ?? event.key).toLowerCase() : event.key);
  return { name: key.name, ctrl, alt, shift: key.shift || (shift && (isChord || key.name === "space")) };
}
