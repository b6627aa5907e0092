import { PASTE_END, PASTE_START } from "@pstdio/terminal-rules/screen";

/** What a key asks of the shell. */
type Action =
  | "left"
  | "right"
  | "home"
  | "end"
  | "older"
  | "newer"
  | "backspace"
  | "delete"
  | "eraseStart"
  | "eraseEnd"
  | "eraseWord"
  | "enter"
  | "interrupt"
  | "eof"
  | "clear";

export type Key = Action | { text: string };

const ESC = "\x1b";

/** Longer than any key's sequence, so that one that never ends cannot swallow the input. */
const MAX_SEQUENCE_CHARS = 32;

const SEQUENCES: Record<Action, string[]> = {
  left: ["\x1b[D", "\x1bOD", "\x02"],
  right: ["\x1b[C", "\x1bOC", "\x06"],
  home: ["\x1b[H", "\x1bOH", "\x1b[1~", "\x01"],
  end: ["\x1b[F", "\x1bOF", "\x1b[4~", "\x05"],
  older: ["\x1b[A", "\x1bOA", "\x10"],
  newer: ["\x1b[B", "\x1bOB", "\x0e"],
  backspace: ["\x7f", "\b"],
  delete: ["\x1b[3~"],
  eraseStart: ["\x15"],
  eraseEnd: ["\x0b"],
  eraseWord: ["\x17"],
  enter: ["\r", "\n"],
  interrupt: ["\x03"],
  eof: ["\x04"],
  clear: ["\x0c"],
};

const ACTIONS = new Map(
  Object.entries(SEQUENCES).flatMap(([action, sequences]) => sequences.map((text) => [text, action as Action])),
);

/** Turns input into keys, wherever its chunks were split. Everything inside a bracketed paste counts as text. */
export class KeyDecoder {
  #sequence = "";
  #previous = "";
  #isPasting = false;

  *decode(input: string): Generator<Key> {
    for (const character of input) {
      const endsCrLf = this.#previous === "\r" && character === "\n";
      this.#previous = character;
      const token = endsCrLf ? undefined : this.#complete(character);
      const key = token && this.#keyFor(token);
      if (key) yield key;
    }
  }

  /** A whole character or escape sequence, if `character` finishes one. */
  #complete(character: string): string | undefined {
    const begun = this.#sequence;
    this.#sequence = "";
    if (character === ESC) this.#sequence = ESC;
    else if (begun === ESC && "[O".includes(character)) this.#sequence = begun + character;
    else if (begun.length < 2 || begun.length >= MAX_SEQUENCE_CHARS) return character;
    else if (/[ -?]/.test(character)) this.#sequence = begun + character;
    else return /[@-~]/.test(character) ? begun + character : character;
    return undefined;
  }

  #keyFor(token: string): Key | undefined {
    if (token === PASTE_START || token === PASTE_END) this.#isPasting = token === PASTE_START;
    if (token === "\t") return { text: " " };
    if (!/\p{Cc}/u.test(token)) return { text: token };
    const action = ACTIONS.get(token);
    if (!this.#isPasting) return action;
    return action === "enter" ? { text: "\n" } : undefined;
  }
}
