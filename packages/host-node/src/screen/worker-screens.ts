import { MessageChannel, Worker } from "node:worker_threads";
import type { AskScreen, Screens } from "@pstdio/host/internal";
import { RpcError } from "@pstdio/rpc";
import { ignorable, unlessAborted } from "@pstdio/rpc/internal/async";
import { type Endpoint, wrap } from "comlink";
import type { ScreenWorkerApi } from "./worker.ts";

/** What a screen allocates it mostly keeps, so the default nursery of 48 MiB would only sit empty. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };

/** A host's screens, in one thread that starts with the first of them. Parsing is the slowest stage of a byte's path. */
export function workerScreens(script: () => string | URL): Screens {
  let thread: ReturnType<typeof startThread> | undefined;
  let nextId = 0;
  return {
    open(cols, rows) {
      if (!thread || thread.lost.aborted) thread = startThread(script());
      const { open, ask, answer } = thread;
      const id = nextId++;
      void ignorable(answer(open(id, cols, rows)));
      return ((...question: Parameters<AskScreen>) => answer(ask(id, ...question))) as AskScreen;
    },
    dispose: async () => thread?.stop(),
  };
}

function startThread(script: string | URL) {
  const { port1, port2 } = new MessageChannel();
  // The host's own flags, such as a loader or --input-type, are not meant for this script.
  const worker = new Worker(script, { workerData: port2, transferList: [port2], execArgv: [], resourceLimits });
  // Taken once, since comlink makes a new proxy for each access.
  const { open, ask } = wrap<ScreenWorkerApi>(port1 as unknown as Endpoint);
  const lost = new AbortController();
  worker.on("error", ({ message }) => lost.abort(new RpcError("failed", `The screen worker crashed: ${message}`)));
  worker.on("exit", () => lost.abort(new RpcError("closed", "The screen worker has stopped")));
  port1.unref();
  worker.unref();

  let waiting = 0;
  /** Only a question that is still open keeps the process alive. */
  async function answer<Answer>(asked: Promise<Answer>): Promise<Answer> {
    if (waiting++ === 0) worker.ref();
    try {
      return await unlessAborted(asked, lost.signal);
    } finally {
      if (--waiting === 0) worker.unref();
    }
  }
  async function stop(): Promise<void> {
    // Counted for good, or a late answer would let the process exit with this still pending.
    waiting++;
    await worker.terminate();
  }
  return { stop, open, ask, answer, lost: lost.signal };
}
