import { type MessagePort, workerData } from "node:worker_threads";
import type { AskScreen } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { type Endpoint, expose } from "comlink";

export interface ScreenWorkerData {
  port: MessagePort;
  /** Holds the id of the screen that was last at work. It is shared memory, so the host can read it after a crash. */
  atWork: Int32Array;
  /** Counts the turns that screens have had, which tells a thread that is slow to answer from one that hangs. */
  turns: Int32Array;
}

const { port, atWork, turns }: ScreenWorkerData = workerData;
const screens = new Map<number, AskScreen>();

const api = {
  open(id: number, cols: number, rows: number, traits?: Parameters<typeof inlineScreens.open>[2]): void {
    const onTurn = (): void => {
      Atomics.store(atWork, 0, id);
      Atomics.add(turns, 0, 1);
    };
    screens.set(id, inlineScreens.open(cols, rows, traits, onTurn));
  },
  ask(id: number, ...question: Parameters<AskScreen>): Promise<unknown> {
    const ask = screens.get(id);
    if (!ask) throw new Error("The screen is gone");
    if (question[0] === "dispose") screens.delete(id);
    return Reflect.apply(ask, undefined, question);
  },
};

export type ScreenWorkerApi = typeof api;

expose(api, port as unknown as Endpoint);
