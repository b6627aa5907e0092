import type { Terminal } from "@xterm/headless";

const COLOUR = /^(#([\da-f]{3}){1,4}|rgb:[\da-f]{1,4}(\/[\da-f]{1,4}){2})$/i;

/** The text, background and cursor colours. Adding 100 gives the command that resets one. */
const SPECIAL = [10, 11, 12];

/** Headless xterm forgets the colours that a program sets. Returns a function that gives the output to set them again. */
export function watchPalette({ parser }: Terminal): () => string {
  const indexed = new Map<number, string>();
  const special = new Map<number, string>();
  const watch = (command: number, note: (fields: string[]) => void): void => {
    parser.registerOscHandler(command, (data) => {
      note(data ? data.split(";") : []);
      return false;
    });
  };
  watch(4, (fields) => {
    for (let at = 0; at < fields.length; at += 2) {
      const [index = "", colour = ""] = fields.slice(at, at + 2);
      if (/^\d+$/.test(index) && Number(index) < 256 && COLOUR.test(colour)) indexed.set(Number(index), colour);
    }
  });
  watch(104, (fields) => {
    if (fields.length === 0) indexed.clear();
    for (const index of fields) if (index) indexed.delete(Number(index));
  });
  for (const first of SPECIAL) {
    watch(first, (fields) => {
      for (const [offset, colour] of fields.entries()) {
        if (SPECIAL.includes(first + offset) && COLOUR.test(colour)) special.set(first + offset, colour);
      }
    });
    watch(first + 100, () => special.delete(first));
  }
  return () =>
    [
      ...Array.from(indexed, ([index, colour]) => `\x1b]4;${index};${colour}\x07`),
      ...Array.from(special, ([command, colour]) => `\x1b]${command};${colour}\x07`),
    ].join("");
}
