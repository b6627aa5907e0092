import type { Emulator, ScreenTraits } from "./emulator.ts";

/** An emulator, here or in another thread. Output, resizes and questions take effect in the order asked. */
export type AskScreen = <Method extends keyof Emulator>(
  method: Method,
  ...args: Parameters<Emulator[Method]>
) => Promise<ReturnType<Emulator[Method]>>;

/** Where a host's emulators run. */
export interface Screens {
  open(cols: number, rows: number, traits?: ScreenTraits): AskScreen;
  dispose?(): Promise<void>;
}

/** The `reason` of the error for a lost screens' thread. A screen that is opened afterwards gets a new thread. */
export const SCREENS_LOST = "screens-lost";
