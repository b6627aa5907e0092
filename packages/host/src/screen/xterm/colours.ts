import type { Terminal } from "@xterm/headless";

/** OSC 10, 11 and 12: the text, background and cursor of a dark terminal. */
const SPECIAL_COLOURS = [0xe5e5e5, 0x000000, 0xe5e5e5];

// biome-ignore format: the normal and the bright eight
const ANSI_COLOURS = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
  0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

function paletteColour(index: number): number {
  if (index >= 232) return 0x010101 * (8 + 10 * (index - 232));
  const level = (step: number): number => (Math.floor((index - 16) / step) % 6) * 40;
  const channel = (step: number): number => level(step) && level(step) + 55;
  return ANSI_COLOURS[index] ?? (channel(36) << 16) | (channel(6) << 8) | channel(1);
}

function report(what: string, colour: number): string {
  const channels = [16, 8, 0].map((shift) => ((colour >> shift) & 0xff).toString(16).padStart(2, "0").repeat(2));
  return `\x1b]${what};rgb:${channels.join("/")}\x1b\\`;
}

/** Headless xterm has no colours to report, and a program that asks may wait for ever. */
export function answerColourQueries({ parser }: Terminal, reply: (text: string) => void): void {
  parser.registerOscHandler(4, (data) => {
    for (const [, index] of data.matchAll(/(?:^|;)(\d{1,3});\?(?=;|$)/g)) {
      if (Number(index) < 256) reply(report(`4;${index}`, paletteColour(Number(index))));
    }
    return true;
  });
  for (const first of SPECIAL_COLOURS.keys()) {
    parser.registerOscHandler(10 + first, (data) => {
      // Each further field is about the next colour.
      for (const [offset, field] of data.split(";", SPECIAL_COLOURS.length - first).entries()) {
        if (field === "?") reply(report(String(10 + first + offset), SPECIAL_COLOURS[first + offset] as number));
      }
      return true;
    });
  }
}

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
