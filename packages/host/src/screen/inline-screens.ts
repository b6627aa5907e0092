import { RpcError } from "@pstdio/rpc";
import { realPerformance } from "../clock.ts";
import { Emulator, type ScreenTraits } from "./emulator.ts";
import type { AskScreen, Screens } from "./screens.ts";
import type { Steps } from "./steps.ts";
import { type Sharer, TimeShares } from "./time-shares.ts";

/** From this many cells on, work that visits them all can take several milliseconds. */
const HUGE_CELLS = 50_000;
/** After this much output, making a text of all of it can take as long, whatever the size of the screen. */
const HUGE_TEXT_BYTES = 64 * 1024;
/** How long a screen that is to be disposed of may go on drawing. Costly output could keep it at work for an hour. */
const LAST_DRAWING_MS = 5000;

/** There is one for the thread, however many hosts it has. */
const shares = new TimeShares();

/** Runs emulators in the calling thread. `onTurn` is called each time that the screen starts or resumes its work. */
export const inlineScreens = {
  open(cols: number, rows: number, traits: ScreenTraits = {}, onTurn?: () => void): AskScreen {
    let emulator: Emulator | undefined;
    let cells = cols * rows;
    let [writtenBytes, isMakingText] = [0, false];
    let givesUpAt = Infinity;
    const isHuge = (): boolean => cells >= HUGE_CELLS || (isMakingText && writtenBytes >= HUGE_TEXT_BYTES);
    const sharer: Sharer = { app: traits.appId ?? "", isHuge, onTurn };

    function* answer(...[method, ...args]: Parameters<AskScreen>): Steps<unknown> {
      // Making a screen takes time too, so it waits for its app's turn.
      emulator ??= new Emulator(cols, rows, traits, () => givesUpAt < Infinity && realPerformance.now() > givesUpAt);
      if (method === "resize") cells = (args[0] as number) * (args[1] as number);
      if (method === "write" || method === "readOn") writtenBytes += (args[0] as Uint8Array).length;
      isMakingText = method === "readTurn" || method === "textRead";
      return yield* emulator.inSteps(method, args);
    }

    return ((...question: Parameters<AskScreen>) => {
      if (givesUpAt < Infinity) return Promise.reject(new RpcError("closed", "The screen is gone"));
      const answered = shares.run(sharer, answer(...question));
      if (question[0] !== "dispose") return answered;
      givesUpAt = realPerformance.now() + LAST_DRAWING_MS;
      return answered.finally(() => shares.forget(sharer));
    }) as AskScreen;
  },
} satisfies Screens;
