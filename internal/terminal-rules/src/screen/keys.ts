// Encodes keys as bytes. The host's `key()` and the views both use this, so that they send the same.

/** A key press. `name` is one of `keyNames()`, or the character that the key types without Shift. */
export interface Key {
  name: string;
  ctrl: boolean;
  alt: boolean;
  shift: boolean;
}

/** The modes that decide how a program wants its keys encoded. */
export interface KeyModes {
  applicationCursorKeys: boolean;
  /** xterm's level, from 0 to 2. */
  modifyOtherKeys: number;
  kittyFlags: number;
}

export const KITTY = { disambiguate: 1, alternateKeys: 4, allKeys: 8, text: 16 };

const table = <Value>(entries: Record<string, Value>): Map<string, Value> => new Map(Object.entries(entries));

/** The last character of each sequence. */
const CURSOR_KEYS = /* @__PURE__ */ table({ up: "A", down: "B", right: "C", left: "D", home: "H", end: "F" });
const FIRST_FUNCTION_KEYS = /* @__PURE__ */ table({ f1: "P", f2: "Q", f3: "R", f4: "S" });
/** The number before the `~`. */
// biome-ignore format: a table
const NUMBERED_KEYS = /* @__PURE__ */ table({
  insert: 2, delete: 3, pageup: 5, pagedown: 6, f5: 15, f6: 17, f7: 18, f8: 19, f9: 20, f10: 21, f11: 23, f12: 24,
});
const CHARACTER_KEYS = /* @__PURE__ */ table({ enter: "\r", escape: "\x1b", tab: "\t", backspace: "\x7f", space: " " });

export const keyNames = (): string[] =>
  [CHARACTER_KEYS, CURSOR_KEYS, FIRST_FUNCTION_KEYS, NUMBERED_KEYS].flatMap((keys) => [...keys.keys()]);

/** The keys of a US keyboard that are not letters, without Shift and with it. */
const [UNSHIFTED, SHIFTED] = ["`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?'];
/** The codes that Ctrl gives with keys other than the letters and `@[\]^_`. */
// biome-ignore format: a table
const CONTROLS = /* @__PURE__ */ table({ " ": 0, 2: 0, 3: 27, 4: 28, 5: 29, 6: 30, 7: 31, "/": 31, 8: 127, "?": 127, "\x7f": 8 });

/** The key that types a character. */
export function keyFor(character: string): Key {
  const named = [...CHARACTER_KEYS].find(([, its]) => its === character)?.[0];
  const lower = /^[A-Z]$/.test(character) ? character.toLowerCase() : undefined;
  const unshifted = lower ?? (character.length === 1 ? UNSHIFTED[SHIFTED.indexOf(character)] : undefined);
  return { name: named ?? unshifted ?? character, ctrl: false, alt: false, shift: unshifted !== undefined };
}

export function encodeKey(key: Key, modes: KeyModes): string {
  const { name, ctrl, alt, shift } = key;
  const modifiers = 1 + Number(shift) + 2 * Number(alt) + 4 * Number(ctrl);
  const isKitty = (modes.kittyFlags & (KITTY.disambiguate | KITTY.allKeys)) !== 0;

  // In kitty's protocol F3 has a number, since its letter would be mistaken for a report of the cursor's position.
  const number = isKitty && name === "f3" ? 13 : NUMBERED_KEYS.get(name);
  if (number) return `\x1b[${number}${modifiers > 1 ? `;${modifiers}` : ""}~`;
  const final = CURSOR_KEYS.get(name) ?? FIRST_FUNCTION_KEYS.get(name);
  if (final && modifiers > 1) return `\x1b[1;${modifiers}${final}`;
  if (final)
    return `\x1b${!isKitty && (modes.applicationCursorKeys || FIRST_FUNCTION_KEYS.has(name)) ? "O" : "["}${final}`;

  const base = CHARACTER_KEYS.get(name) ?? name;
  const text = shift ? shifted(base) : base;
  // No single key types a control character or a character of several code points, so those are sent unchanged.
  const isOneKey = CHARACTER_KEYS.has(name) || /^\P{Cc}$/u.test(base);
  const typesText = !ctrl && !alt && !/\p{Cc}/u.test(base);
  if (isKitty && isOneKey) {
    const flags = modes.kittyFlags;
    const isAmbiguous = name === "escape" || (modifiers > 1 && !typesText);
    if (flags & KITTY.allKeys || isAmbiguous) {
      const alternate = flags & KITTY.alternateKeys && text !== base ? `:${text.codePointAt(0)}` : "";
      const typed = flags & KITTY.text && typesText ? `;${text.codePointAt(0)}` : "";
      return `\x1b[${base.codePointAt(0)}${alternate}${modifiers > 1 || typed ? `;${modifiers}` : ""}${typed}u`;
    }
  }

  const control = ctrl ? controlOf(text) : undefined;
  const isBackTab = name === "tab" && shift;
  const plain = `${alt ? "\x1b" : ""}${isBackTab ? "\x1b[Z" : (control ?? text)}`;
  // Level 1 changes only the keys that would otherwise lose a modifier.
  const losesModifier =
    (ctrl && control === undefined) || (shift && name === "enter") || (ctrl && shift && /^[a-z]$/.test(name));
  const isModified =
    modes.modifyOtherKeys >= 2
      ? modifiers > 1 && !typesText && !(isBackTab && modifiers === 2)
      : modes.modifyOtherKeys === 1 && losesModifier;
  if (isModified && isOneKey) return `\x1b[27;${modifiers};${text.codePointAt(0)}~`;
  return isBackTab && alt ? "\x1b[1;3Z" : plain;
}

function shifted(character: string): string {
  const upper = character.toUpperCase();
  return SHIFTED[UNSHIFTED.indexOf(character)] ?? (upper.length === character.length ? upper : character);
}

function controlOf(character: string): string | undefined {
  const code = /^[a-z@[\\\]^_]$/i.test(character) ? character.charCodeAt(0) & 0x1f : CONTROLS.get(character);
  return code === undefined ? undefined : String.fromCharCode(code);
}
