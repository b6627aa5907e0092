import { nextTurn } from "@pstdio/plumbing/async";
import { joinBytes, WholeCharacters } from "@pstdio/plumbing/bytes";
import { Emulator, type Reaction, type ScreenTraits } from "./emulator.ts";
import type { AskScreen, Screens } from "./screens.ts";

/** How long one screen may have the thread before the others get a turn. */
const TURN_MS = 1;
/** A few bytes can clear a whole screen, so each write starts with a small slice, which grows while slices are quick. */
const SLICE_BYTES = { least: 256, most: 8192 };

/** Runs emulators in the calling thread. `onTurn` is called each time that the screen starts or resumes its work. */
export const inlineScreens = {
  open(cols: number, rows: number, traits?: ScreenTraits, onTurn?: () => void): AskScreen {
    const emulator = new Emulator(cols, rows, traits);
    let last: Promise<unknown> = Promise.resolve();
    return (method, ...args) => {
      let began = 0;
      const answer = last.then(() => {
        onTurn?.();
        began = performance.now();
        if (method === "write") return writeFairly(emulator, args as Parameters<Emulator["write"]>, onTurn);
        return Reflect.apply(emulator[method], emulator, args);
      });
      // Reading a large screen is slow too.
      const giveWay = (): unknown => performance.now() - began > TURN_MS && nextTurn();
      last = answer.then(giveWay, giveWay);
      return answer;
    };
  },
} satisfies Screens;

async function writeFairly(
  emulator: Emulator,
  [bytes, wantsSummary]: Parameters<Emulator["write"]>,
  onTurn?: () => void,
): Promise<Reaction> {
  const characters = new WholeCharacters();
  let length = SLICE_BYTES.least;
  let turnBegan = performance.now();
  let at = 0;
  while (at + length < bytes.length) {
    const began = performance.now();
    emulator.writeSlice(characters.push(bytes.subarray(at, at + length)));
    at += length;
    const now = performance.now();
    length = now - began > TURN_MS ? SLICE_BYTES.least : Math.min(2 * length, SLICE_BYTES.most);
    if (now - turnBegan < TURN_MS) continue;
    await nextTurn();
    onTurn?.();
    turnBegan = performance.now();
  }
  return emulator.write(joinBytes(characters.flush(), bytes.subarray(at)), wantsSummary);
}
