import { workerData } from "node:worker_threads";
import type { AskScreen } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { expose } from "comlink";

const screens = new Map<number, AskScreen>();

const api = {
  open(id: number, cols: number, rows: number, traits?: Parameters<typeof inlineScreens.open>[2]): void {
    screens.set(id, inlineScreens.open(cols, rows, traits));
  },
  ask(id: number, ...question: Parameters<AskScreen>): Promise<unknown> {
    const ask = screens.get(id);
    if (!ask) throw new Error("The screen is gone");
    if (question[0] === "dispose") screens.delete(id);
    return Reflect.apply(ask, undefined, question);
  },
};

export type ScreenWorkerApi = typeof api;

expose(api, workerData);
