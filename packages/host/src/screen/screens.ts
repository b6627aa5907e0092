import { RpcError } from "@pstdio/rpc";
import type { Emulator, ScreenTraits } from "./emulator.ts";
import type { Finished } from "./steps.ts";

/** An emulator, here or in another thread. Output, resizes and questions take effect in the order asked. */
export type AskScreen = <Method extends keyof Emulator>(
  method: Method,
  ...args: Parameters<Emulator[Method]>
) => Promise<Finished<ReturnType<Emulator[Method]>>>;

/** Where a host's emulators run. */
export interface Screens {
  open(cols: number, rows: number, traits?: ScreenTraits): AskScreen;
  dispose?(): Promise<void>;
}

/** The answer of a screen whose thread has been lost. A screen that is opened afterwards gets a new thread. */
export class ScreensLost extends RpcError {
  /** False if the thread was working for another screen when it was lost. */
  readonly isSuspect: boolean;

  constructor(message: string, isSuspect: boolean) {
    super("failed", message, undefined, "screens-lost");
    this.isSuspect = isSuspect;
  }
}
