import type { CommandMark, Exit } from "@pstdio/contract";
import type { SavedCommands } from "@pstdio/contract/internal/screen";
import type { RpcError } from "@pstdio/rpc";
import { callHandler, childController, ignorable, unlessAborted } from "@pstdio/rpc/internal/async";
import { textOf } from "@pstdio/rpc/internal/bytes";
import { toRpcError } from "@pstdio/rpc/internal/errors";
import { type SessionInput, sessionInput } from "./input.ts";
import type { SessionLink } from "./session-link.ts";
import { receiveOutput } from "./stream.ts";

/** Something that draws a session, such as a terminal emulator. It must not answer the program's queries. */
export interface SessionViewer {
  /**
   * Clear everything and take this size; the exact screen follows through `write`. It comes first, and again after a
   * stall or a reconnection. `isAlone` says that no other view shows the session. `windowsBuild` is for xterm's `windowsPty`.
   */
  reset(screen: { cols: number; rows: number; isAlone: boolean; isLive: boolean; windowsBuild?: number }): unknown;
  /** Return a promise to slow the program until the text is drawn. */
  write(text: string): unknown;
  /** The session has a new size, from here on in the text. */
  resize(cols: number, rows: number): unknown;
  /** What a shell has said of its commands, at this point in the text. */
  mark?(mark: CommandMark): unknown;
  /** After a shell's screen has been redrawn: where its earlier commands lie, in lines from the end of the buffer. */
  commands?(earlier: SavedCommands): unknown;
  /** The connection has gone, and the client is trying for another. A `reset` follows when it has one. */
  lost?(): void;
  /** After the last text, once its `write` has settled. */
  exit(code: number | null, signal: string | null): void;
  /** In place of `exit`: the session is unknown, or it or the host was lost. */
  error(error: RpcError): void;
}

/** A viewer's way back to its session. Disposing it leaves the program running. */
export interface SessionView extends Pick<SessionInput, "write" | "resize">, Disposable {
  dispose(): void;
}

/** Input that has waited this long is stuck behind a program that is not reading, and a Ctrl-C may overtake it. */
const STUCK_MS = 500;

type ViewEvent =
  | ({ kind: "reset" } & Parameters<SessionViewer["reset"]>[0])
  | { kind: "size"; cols: number; rows: number }
  | { kind: "mark"; mark: CommandMark }
  | ({ kind: "commands" } & SavedCommands);

/** A newer host may send other kinds, which are ignored. */
function tell(viewer: SessionViewer, event: ViewEvent): unknown {
  switch (event.kind) {
    case "reset": {
      const { kind, ...screen } = event;
      return viewer.reset(screen);
    }
    case "size":
      return viewer.resize(event.cols, event.rows);
    case "mark":
      return viewer.mark?.(event.mark);
    case "commands":
      return viewer.commands?.({ cwd: event.cwd, prompt: event.prompt, commands: event.commands });
  }
}

export function viewOf(session: SessionLink, viewer: SessionViewer): SessionView {
  const showing = childController(session.signal);
  const { signal } = showing;
  let drawn: Promise<unknown> | undefined;
  const dispose = (): void => showing.abort();

  void receiveOutput(
    session.link,
    {
      open: (host, stream, signal) => host.call("terminal.view", { id: session.id, stream }, { signal }),
      data(bytes) {
        drawn = callHandler(() => viewer.write(textOf(bytes)));
        return drawn;
      },
      event: (event) => callHandler(() => tell(viewer, event as ViewEvent)),
      lost: () => void callHandler(() => viewer.lost?.()),
    },
    signal,
  )
    .finally(() => unlessAborted(drawn, signal))
    .then(
      (exit) => signal.aborted || callHandler(() => viewer.exit((exit as Exit).code, (exit as Exit).signal)),
      (error) => signal.aborted || callHandler(() => viewer.error(toRpcError(error))),
    )
    .then(dispose);

  const input = sessionInput(session);
  const waiting = new Set<{ since: number }>();
  const write: SessionView["write"] = (data) => {
    const [oldest] = waiting;
    const isCtrlC = data.length === 1 && (data === "\x03" || data[0] === 3);
    if (isCtrlC && oldest && performance.now() - oldest.since > STUCK_MS) return input.key("ctrl+c");
    const entry = { since: performance.now() };
    waiting.add(entry);
    return ignorable(input.write(data).finally(() => waiting.delete(entry)));
  };
  return { write, resize: input.resize, dispose, [Symbol.dispose]: dispose };
}
