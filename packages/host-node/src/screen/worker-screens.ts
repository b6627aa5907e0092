import { existsSync } from "node:fs";
import { MessageChannel, Worker, type WorkerOptions } from "node:worker_threads";
import { SCREEN_TIMEOUT_MS } from "@pstdio/contract";
import type { Logger } from "@pstdio/host";
import { type AskScreen, type Screens, ScreensLost } from "@pstdio/host/internal";
import { ignorable, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { type Endpoint, releaseProxy, wrap } from "comlink";
import type { ScreenWorkerApi, ScreenWorkerData } from "./worker.ts";

/** What a screen allocates it mostly keeps, so the default nursery of 48 MiB would only sit empty. */
const resourceLimits = { maxYoungGenerationSizeMb: 6 };
/** The watch counts ticks and not time, so that a pause of the whole process is not taken for a hang. */
const TICK_MS = 1000;
/** What `atWork` holds until some screen has been at work. Shared memory starts as zero. */
const NO_SCREEN = 0;

/** A host's screens, in one thread that starts with the first of them. Parsing is the slowest stage of a byte's path. */
export function workerScreens(script: () => string | URL, logger: Logger): Screens {
  let thread: ReturnType<typeof startThread> | undefined;
  let lastId = NO_SCREEN;
  let isDisposed = false;
  let hasScript: boolean | undefined;
  return {
    open(cols, rows, traits) {
      // A screen that was being drawn again at the shutdown would start a thread that nobody stops.
      if (isDisposed) return () => Promise.reject(new RpcError("closed", "The screen worker has stopped"));
      hasScript ??= isThere(script(), logger);
      if (!hasScript) return openOnThisThread(cols, rows, traits);
      if (!thread || thread.lost.aborted) thread = startThread(script(), logger);
      const { open, ask, answer } = thread;
      const id = ++lastId;
      void ignorable(answer(id, () => open(id, cols, rows, traits)));
      return ((...question: Parameters<AskScreen>) => answer(id, () => ask(id, ...question))) as AskScreen;
    },
    async dispose() {
      isDisposed = true;
      await thread?.stop();
    },
  };
}

/** A bundle has no such file unless its author has built one. */
function isThere(script: string | URL, logger: Logger): boolean {
  if (typeof script !== "string" || existsSync(script)) return true;
  const advice = "bundle @pstdio/host-node/screen-worker, and pass it as screenWorker";
  logger.warn(`${script} does not exist, so screens are drawn on the main thread. To move them off it, ${advice}`);
  return false;
}

const openOnThisThread: Screens["open"] = (...shape) => {
  const opened = import("./inline.ts").then(({ inlineScreens }) => inlineScreens.open(...shape));
  return async (...question: unknown[]) => Reflect.apply(await opened, undefined, question);
};

function startThread(script: string | URL, logger: Logger) {
  const { port1, port2 } = new MessageChannel();
  const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const [atWork, turns] = [sharedNumber(), sharedNumber()];
  const workerData: ScreenWorkerData = { port: port2, atWork, turns };
  // The host's own flags, such as a loader or --input-type, are not meant for this script.
  const options: WorkerOptions = { workerData, transferList: [port2], execArgv: [], resourceLimits };
  // Next.js follows a plain `new Worker` into every file of the package, and fails on the declarations.
  const worker = Reflect.construct(Worker, [script, options]);
  const remote = wrap<ScreenWorkerApi>(port1 as unknown as Endpoint);
  // Taken once, since comlink makes a new proxy for each access.
  const { open, ask } = remote;
  const lost = new AbortController();
  let suspect = NO_SCREEN;
  const lose = (cause: string): void => {
    if (lost.signal.aborted) return;
    suspect = Atomics.load(atWork, 0);
    logger.error(`The screen worker ${cause}. Its screens will be drawn again from their histories`);
    lost.abort(new ScreensLost(`The screen worker ${cause}`, true));
    void worker.terminate();
  };
  worker.on("error", (error) => lose(`crashed: ${messageOf(error)}`));
  worker.on("exit", (code) => lose(`exited with code ${code}`));
  port1.unref();
  worker.unref();

  let [waiting, unansweredMs] = [0, 0];
  const watch = setInterval(() => {
    const hasWorked = Atomics.exchange(turns, 0, 0) > 0;
    unansweredMs = waiting > 0 && !hasWorked ? unansweredMs + TICK_MS : 0;
    if (unansweredMs > SCREEN_TIMEOUT_MS) lose(`hung, with no answer for ${SCREEN_TIMEOUT_MS / 1000} s`);
  }, TICK_MS).unref();
  onAbort(lost.signal, () => {
    clearInterval(watch);
    // Otherwise comlink keeps each unanswered question for ever, and through it the whole host.
    remote[releaseProxy]();
  });

  /** Only a question that is still open keeps the process alive. */
  async function answer<Answer>(id: number, put: () => Promise<Answer>): Promise<Answer> {
    if (waiting++ === 0) worker.ref();
    try {
      lost.signal.throwIfAborted();
      return await unlessAborted(put(), lost.signal);
    } catch (error) {
      const isBystander = error instanceof ScreensLost && suspect !== NO_SCREEN && suspect !== id;
      throw isBystander ? new ScreensLost(error.message, false) : error;
    } finally {
      unansweredMs = 0;
      if (--waiting === 0) worker.unref();
    }
  }
  async function stop(): Promise<void> {
    // Counted for good, or a late answer would let the process exit with this still pending.
    waiting++;
    lost.abort(new RpcError("closed", "The screen worker has stopped"));
    await worker.terminate();
  }
  return { stop, open, ask, answer, lost: lost.signal };
}
