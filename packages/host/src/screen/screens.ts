import { Emulator } from "./emulator.ts";

/** An emulator, here or in another thread. Output, resizes and questions take effect in the order asked. */
export type AskScreen = <Method extends keyof Emulator>(
  method: Method,
  ...args: Parameters<Emulator[Method]>
) => Promise<ReturnType<Emulator[Method]>>;

/** Where a host's emulators run. */
export interface Screens {
  open(cols: number, rows: number): AskScreen;
  dispose?(): Promise<void>;
}

export const inlineScreens: Screens = {
  open(cols, rows) {
    const emulator = new Emulator(cols, rows);
    return async (method, ...args) => Reflect.apply(emulator[method], emulator, args);
  },
};
