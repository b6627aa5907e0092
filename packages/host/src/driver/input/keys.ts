import { RpcError } from "@pstdio/rpc";
import { type Key, keyFor, keyNames } from "@pstdio/terminal-rules/screen";

// Reads the names of keys. Their bytes come from `encodeKey`, which the views use too.

/** No character, however many code points it joins, is longer than this. */
const MAX_CHARACTER_LENGTH = 32;
const NAMES = keyNames();

/** The key that a name such as `ctrl+shift+left` stands for. It throws `invalid` for an unknown one. */
export function parseKey(name: string): Key {
  const [, prefix = "", rest = ""] = /^((?:(?:ctrl|alt|shift)\+){0,3})(.*)$/is.exec(name) ?? [];
  const [ctrl, alt, shift] = ["ctrl", "alt", "shift"].map((modifier) => prefix.toLowerCase().includes(modifier)) as [
    boolean,
    boolean,
    boolean,
  ];
  if (NAMES.includes(rest.toLowerCase())) return { name: rest.toLowerCase(), ctrl, alt, shift };
  if (!isOneCharacter(rest)) {
    const known = `${NAMES.join(", ")}, or a single character, each with any of ctrl+, alt+ and shift+ (such as ctrl+c, ctrl+d and ctrl+u)`;
    throw new RpcError("invalid", `Unknown key ${JSON.stringify(name.slice(0, 40))}. The keys are ${known}`);
  }
  // People write `Ctrl+C` with a capital, but they do not mean Shift.
  const key = keyFor(ctrl && /^[A-Z]$/.test(rest) ? rest.toLowerCase() : rest);
  return { name: key.name, ctrl, alt, shift: shift || key.shift };
}

/** The keys that type a text. A line ending is Enter. */
export function* keysOf(text: string): Generator<Key> {
  for (const character of text.replace(/\r?\n/g, "\r")) yield keyFor(character);
}

/** A process's first segmenter takes over 10 ms to make, so one is made only for a text that needs it. */
function isOneCharacter(text: string): boolean {
  if (text.length <= 1) return text.length === 1;
  return text.length <= MAX_CHARACTER_LENGTH && [...new Intl.Segmenter().segment(text)].length === 1;
}
