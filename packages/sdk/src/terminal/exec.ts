import { EXEC_INPUT_START_BYTES, type ExecResult, type HostCaller, OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { childController, deferred, ignorable, onAbort, oneAtATime, unlessAborted } from "@pstdio/plumbing/async";
import { isBytes, pieces, randomId, textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import { isRpcError, type Peer, RpcError, receiveStream } from "@pstdio/rpc";
import type { Link } from "./link.ts";
import type { ExecOptions } from "./terminal-api.ts";

/** The input in one call. One call is in flight at a time, so this is to input what the window is to output. */
const PIECE_BYTES = OUTPUT_WINDOW_BYTES;

/** Runs one command: it sends the input as the program reads, and passes the output on as the caller takes it. */
export async function exec(link: Link, command: string, options: ExecOptions = {}): Promise<ExecResult | null> {
  const { cwd, env, input, onOutput, stderr, timeoutMs, signal } = options;
  if (input !== undefined && typeof input !== "string" && !isBytes(input)) {
    throw new RpcError("invalid", "input must be a string or a Uint8Array");
  }
  if (onOutput !== undefined && typeof onOutput !== "function") {
    throw new RpcError("invalid", "onOutput must be a function");
  }
  if (signal?.aborted) {
    return { output: "", ...(stderr && { stderr: "" }), exitCode: null, timedOut: false, cancelled: true };
  }

  return link.once(async (host, peer) => {
    const id = randomId();
    const stop = childController(signal);
    let failure: { error: unknown } | undefined;
    const fail = (error: unknown): void => {
      failure ??= { error };
      stop.abort();
    };
    const output = onOutput && followOutput(peer, id, onOutput, stop.signal, fail);
    const announced = input === undefined ? undefined : announce(input);
    const params = { id, command, cwd, env, input: announced, stderr, follow: output && true, timeoutMs };
    const answer = host.call("terminal.exec", params);
    // Cancel with a second call, because aborting the first would lose the output so far.
    const stopWatching = onAbort(stop.signal, () => void ignorable(host.call("terminal.cancel", { id })));
    if (input !== undefined) feed(host, id, input).catch(fail);
    try {
      const result = await answer.finally(stopWatching);
      if (result?.timedOut || result?.cancelled) stop.abort();
      await output?.delivered;
      if (failure) throw failure.error;
      return result;
    } catch (error) {
      // A device that breaks has ended the stream too, and what it printed until then is still due.
      if (isRpcError(error, "failed") && !peer.signal.aborted) await output?.delivered;
      throw error;
    } finally {
      output?.cancel();
      stop.abort();
    }
  });
}

/** The bytes of the input, a piece at a time, so that a large one is never copied or encoded whole. */
function* piecesOf(input: string | Uint8Array): Generator<Uint8Array> {
  if (typeof input !== "string") return yield* pieces(input, PIECE_BYTES);
  const [encoder, buffer] = [new TextEncoder(), new Uint8Array(Math.min(PIECE_BYTES, 3 * input.length))];
  for (let at = 0; at < input.length; ) {
    // One unit more than can fit, so that the cut never parts a surrogate pair that would have fitted.
    const { read, written } = encoder.encodeInto(input.slice(at, at + PIECE_BYTES + 1), buffer);
    at += read;
    yield buffer.subarray(0, written);
  }
}

function announce(input: string | Uint8Array): { start: Uint8Array; size: number } {
  let [start, size] = [new Uint8Array(0), 0];
  for (const piece of piecesOf(input)) {
    if (size === 0) start = new Uint8Array(piece.subarray(0, EXEC_INPUT_START_BYTES));
    size += piece.length;
  }
  return { start, size };
}

/** Sends what follows the input's start, until all of it is sent or the command is over. */
async function feed(host: HostCaller, id: string, input: string | Uint8Array): Promise<void> {
  let alreadySent = EXEC_INPUT_START_BYTES;
  for (const piece of piecesOf(input)) {
    const data = new Uint8Array(piece.subarray(alreadySent));
    alreadySent = 0;
    if (data.length > 0 && !(await host.call("terminal.feed", { id, data }))) return;
  }
}

/** Calls `onOutput` with each chunk in turn. Once `stopped` has fired, it no longer waits for the handler's promises. */
function followOutput(
  peer: Peer,
  id: string,
  onOutput: NonNullable<ExecOptions["onOutput"]>,
  stopped: AbortSignal,
  fail: (error: unknown) => void,
): { delivered: Promise<void>; cancel(): void } {
  const delivered = deferred();
  const inOrder = oneAtATime();
  const characters = { stdout: new WholeCharacters(), stderr: new WholeCharacters() };
  let current: keyof typeof characters = "stdout";
  let isWanted = true;

  const deliver = (bytes: Uint8Array, pipe: typeof current): Promise<void> =>
    inOrder(async () => {
      if (!isWanted || bytes.length === 0) return;
      const handled = (async () => onOutput(textOf(bytes), { bytes, pipe }))().catch((error) => {
        isWanted = false;
        fail(error);
      });
      await unlessAborted(handled, stopped).catch(() => {});
    });

  const stopReceiving = receiveStream(
    peer,
    { id, window: OUTPUT_WINDOW_BYTES },
    {
      data: (chunk) => deliver(characters[current].push(chunk), current),
      event(event) {
        if (event.kind === "pipe") current = Object(event).pipe === "stderr" ? "stderr" : "stdout";
      },
      end() {
        void deliver(characters.stdout.flush(), "stdout");
        void deliver(characters.stderr.flush(), "stderr").then(delivered.resolve);
      },
      fail: delivered.reject,
    },
  );
  return {
    delivered: ignorable(delivered.promise),
    cancel() {
      isWanted = false;
      stopReceiving();
    },
  };
}
