import type { Parser } from "./internals.ts";

/** The start of the escape sequence that the parser is in, rebuilt from its state so that output costs nothing extra. */
export function unfinishedSequence(parser: Parser): string {
  let collected = "";
  for (let rest = parser._collect; rest; rest >>>= 8) collected = String.fromCharCode(rest & 255) + collected;
  const prefix = /^[<-?]/.test(collected) ? collected.charAt(0) : "";
  const params = parser._params
    .toArray()
    .map((param) => (Array.isArray(param) ? param.map((sub) => `:${sub < 0 ? "" : sub}`).join("") : `;${param}`))
    .join("")
    .slice(1);
  const head = prefix + params + collected.slice(prefix.length);
  // In the order of xterm's parser states.
  const starts = [
    "",
    "\x1b",
    `\x1b${collected}`,
    "\x1b[",
    `\x1b[${head}`,
    `\x1b[${head}`,
    "\x1b[0?",
    "\x1b_",
    `\x1b]${unfinishedOsc(parser._oscParser)}`,
    "\x1bP",
    `\x1bP${head}`,
    "\x1bP0?",
    `\x1bP${head}`,
    // The real string is not rebuilt. xterm acts on such a string only if it is a query, and a snapshot holds no query.
    "\x1bPz",
  ];
  return starts[parser.currentState] ?? "";
}

function unfinishedOsc({ _state: state, _id: id, _active: handlers }: Parser["_oscParser"]): string {
  const ignored = "x";
  if (state === 1) return id < 0 ? "" : String(id);
  const [handler] = handlers;
  return state === 2 && handler && !handler._hitLimit ? `${id};${handler._data}` : ignored;
}
