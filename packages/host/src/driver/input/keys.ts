import { RpcError } from "@pstdio/rpc";

/** The last character of the keys that follow application-cursor mode. */
const CURSOR_KEYS = new Map(Object.entries({ up: "A", down: "B", right: "C", left: "D", home: "H", end: "F" }));

// biome-ignore format: one line for each kind
const FIXED_KEYS = new Map(Object.entries({
  enter: "\r", escape: "\x1b", tab: "\t", "shift+tab": "\x1b[Z", backspace: "\x7f", space: " ",
  insert: "\x1b[2~", delete: "\x1b[3~", pageup: "\x1b[5~", pagedown: "\x1b[6~",
  f1: "\x1bOP", f2: "\x1bOQ", f3: "\x1bOR", f4: "\x1bOS", f5: "\x1b[15~", f6: "\x1b[17~",
  f7: "\x1b[18~", f8: "\x1b[19~", f9: "\x1b[20~", f10: "\x1b[21~", f11: "\x1b[23~", f12: "\x1b[24~",
}));

/** No character, however many code points it joins, is longer than this. */
const MAX_CHARACTER_LENGTH = 32;
const graphemes = new Intl.Segmenter();

/** What a terminal sends for a key. It throws `invalid` for an unknown name. */
export function keySequence(name: string, applicationCursorKeys: boolean): string {
  const withAlt = /^alt\+/i.test(name);
  const sequence = plainSequence(withAlt ? name.slice(4) : name, applicationCursorKeys);
  if (sequence !== undefined) return withAlt ? addAlt(sequence) : sequence;
  const names = [...FIXED_KEYS.keys(), ...CURSOR_KEYS.keys()].join(", ");
  const others = "ctrl+a to ctrl+z (such as ctrl+c, ctrl+d and ctrl+u), alt+<key>, or a single character";
  throw new RpcError("invalid", `Unknown key ${JSON.stringify(name.slice(0, 40))}. The keys are ${names}, ${others}`);
}

function plainSequence(name: string, applicationCursorKeys: boolean): string | undefined {
  if (name.length > MAX_CHARACTER_LENGTH) return undefined;
  if ([...graphemes.segment(name)].length === 1) return name;
  const lower = name.toLowerCase();
  if (/^ctrl\+[a-z]$/.test(lower)) return String.fromCharCode(lower.charCodeAt(5) & 0x1f);
  const final = CURSOR_KEYS.get(lower);
  return final ? `\x1b${applicationCursorKeys ? "O" : "["}${final}` : FIXED_KEYS.get(lower);
}

/** As xterm does it: a parameter on keys that are sequences already, and an ESC before the rest. */
function addAlt(sequence: string): string {
  const [, number, final] = /^\x1b[[O](\d*)([~A-Z])$/.exec(sequence) ?? [];
  return final ? `\x1b[${number || 1};3${final}` : `\x1b${sequence}`;
}
