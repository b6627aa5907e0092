import { callHandler, childController, Handlers } from "@pstdio/plumbing/async";
import { fromCharacterStart, textOf } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { gapNotice } from "@pstdio/terminal-rules/screen";
import type { SessionLink } from "./session-link.ts";
import { receiveOutput } from "./stream.ts";
import type { Gap, TerminalHandle } from "./terminal-handle.ts";

export function sessionOutput(
  session: SessionLink,
): Pick<TerminalHandle, "onData" | "onGap" | "onExit" | "onError" | "getOutput"> {
  const gaps = new Handlers<[Gap]>();
  const following = new Set<Promise<void>>();
  // Ask for the exit a task later, because that call also tells the host that no more handlers will want the output
  // from its first byte.
  const exit = session.started
    .then(() => session.listen("terminal.exit", {}))
    .catch((error) => {
      session.report(error);
      return { code: null, signal: null };
    });

  return {
    onData(handler, { since = session.isAtStart ? 0 : undefined } = {}) {
      checkOffset(since);
      const onBytes = (bytes: Uint8Array, seq: number): unknown => {
        session.isAtStart = false;
        return callHandler(handler, textOf(bytes), seq);
      };
      const onGap = (gap: Gap): unknown => gaps.emit(gap);
      const { done, stop } = session.subscribe((signal) => follow(session, { since, onBytes, onGap }, signal));
      following.add(done);
      void done.then(() => following.delete(done));
      return stop;
    },
    onGap: (handler) => gaps.add(handler),
    onExit(handler) {
      const once = new Handlers<Parameters<typeof handler>>();
      void exit.then(async ({ code, signal }) => {
        while (following.size > 0) await Promise.all(following);
        if (!session.signal.aborted) once.emit(code, signal);
      });
      return once.add(handler);
    },
    onError: (handler) => session.errors.add(handler),
    async getOutput({ since } = {}) {
      checkOffset(since);
      return since === undefined ? session.ask("terminal.output", {}) : outputSince(session, since, gaps);
    },
  };
}

function checkOffset(since: number | undefined): void {
  if (since !== undefined && !(Number.isSafeInteger(since) && since >= 0)) {
    throw new RpcError("invalid", `since must be an integer of 0 or more, got ${since}`);
  }
}

/** The output from `since` to its present end. The end is fixed, or a program that keeps printing would make this endless. */
async function outputSince(session: SessionLink, since: number, gaps: Handlers<[Gap]>): Promise<string> {
  const { seq: end } = await session.read({ since: Number.MAX_SAFE_INTEGER });
  if (since >= end) return "";
  const reading = childController(session.signal);
  let output = "";
  function add(text: string, seq: number): void {
    output += text;
    if (seq >= end) reading.abort();
  }
  const follower: Follower = {
    since,
    onBytes: (bytes, seq) => add(textOf(seq - bytes.length === since ? fromCharacterStart(bytes) : bytes), seq),
    onGap(gap) {
      gaps.emit(gap);
      add(`${output && "\r\n"}${gapNotice(gap)}\r\n`, gap.to);
    },
  };
  await follow(session, follower, reading.signal).finally(() => reading.abort());
  session.signal.throwIfAborted();
  return output;
}

interface Follower {
  /** The offset to start from. Without one, only new output is delivered. */
  since: number | undefined;
  onBytes(bytes: Uint8Array, seq: number): unknown;
  onGap(gap: Gap): void;
}

/** Delivers a session's output in whole characters, resuming on each new connection. It resolves after the last chunk. */
async function follow(session: SessionLink, { since, onBytes, onGap }: Follower, signal: AbortSignal): Promise<void> {
  let seq = since;
  await receiveOutput(
    session.link,
    {
      open: (host, stream, signal) => host.call("terminal.follow", { id: session.id, stream, since: seq }, { signal }),
      data(bytes) {
        seq = (seq ?? 0) + bytes.length;
        return onBytes(bytes, seq);
      },
      event(event) {
        if (event.kind !== "seek" || !("seq" in event)) return;
        const to = Number(event.seq);
        if (seq !== undefined && to > seq) onGap({ from: seq, to });
        seq = to;
      },
    },
    signal,
  );
}
