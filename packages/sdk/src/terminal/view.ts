import type { CommandMark, Exit, SavedCommands } from "@pstdio/contract";
import { callHandler, childController, ignorable, unlessAborted } from "@pstdio/plumbing/async";
import { textOf } from "@pstdio/plumbing/bytes";
import { toRpcError } from "@pstdio/rpc";
import { sessionInput } from "./input.ts";
import type { SessionLink } from "./session-link.ts";
import { receiveOutput } from "./stream.ts";
import type { SessionView, SessionViewer } from "./terminal-handle.ts";

/** If input has waited this long, the program is not reading it, and a Ctrl-C may overtake it. */
const STUCK_MS = 500;

type ViewEvent =
  | ({ kind: "reset" } & Parameters<SessionViewer["reset"]>[0])
  | { kind: "size"; cols: number; rows: number }
  | { kind: "mark"; mark: CommandMark }
  | ({ kind: "commands" } & SavedCommands);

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

  const input = sessionInput(session, true);
  const waiting = new Set<{ since: number }>();
  const write: SessionView["write"] = (data, options) => {
    const [oldest] = waiting;
    const isCtrlC = data.length === 1 && (data === "\x03" || data[0] === 3);
    if (isCtrlC && oldest && performance.now() - oldest.since > STUCK_MS) return input.key("ctrl+c", options);
    const entry = { since: performance.now() };
    waiting.add(entry);
    return ignorable(input.write(data, options).finally(() => waiting.delete(entry)));
  };
  return { write, resize: input.resize, dispose, [Symbol.dispose]: dispose };
}
