import type { CommandMark, Exit, ParamsOf, SavedCommands } from "@pstdio/contract";
import { callHandler, childController, ignorable, unlessAborted, untilAny } from "@pstdio/plumbing/async";
import { textOf } from "@pstdio/plumbing/bytes";
import { toRpcError } from "@pstdio/rpc";
import { sendFile } from "@pstdio/terminal-rules/session";
import { sending, sessionInput } from "./input.ts";
import type { SessionLink } from "./session-link.ts";
import { receiveOutput } from "./stream.ts";
import type { OlderLines, SessionView, SessionViewer } from "./terminal-handle.ts";

/** If input has waited this long, the program is not reading it, and a Ctrl-C may overtake it. */
const STUCK_MS = 500;

type Seam = Omit<ParamsOf<"terminal.scrollback">, "id" | "stream" | "lines">;

type ViewEvent =
  | { kind: "top"; keptRows?: number; seam?: Seam }
  | ({ kind: "reset" } & Parameters<SessionViewer["reset"]>[0])
  | { kind: "size"; cols: number; rows: number }
  | { kind: "mark"; mark: CommandMark }
  | ({ kind: "commands" } & SavedCommands);

async function olderLines(session: SessionLink, seam: Seam, lines: number, signal: AbortSignal): Promise<OlderLines> {
  const older = { text: "", cols: seam.cols, isWhole: false, continues: true };
  await receiveOutput(
    session.link,
    {
      open: (host, stream, signal) =>
        host.call("terminal.scrollback", { ...seam, id: session.id, stream, lines }, { signal }),
      // The stream starts with its one event, also when it is opened again.
      event(event) {
        const { isWhole, continues } = Object(event);
        Object.assign(older, { text: "", isWhole, continues });
      },
      data(bytes) {
        older.text += textOf(bytes);
      },
    },
    signal,
  );
  signal.throwIfAborted();
  return older;
}

export function viewOf(session: SessionLink, viewer: SessionViewer): SessionView {
  const showing = childController(session.signal);
  const { signal } = showing;
  let drawn: Promise<unknown> | undefined;
  /** Lasts until the screen is next drawn afresh. */
  let drawing = new AbortController();
  /** The id of the view's stream, once the host is known to have it. */
  let view: string | undefined;
  let opening: string | undefined;
  const dispose = (): void => {
    showing.abort();
    drawing.abort();
  };

  function tell(event: ViewEvent): unknown {
    switch (event.kind) {
      case "reset": {
        view = opening;
        drawing.abort();
        drawing = new AbortController();
        const { kind, ...screen } = event;
        return viewer.reset(screen);
      }
      case "top": {
        const { keptRows, seam } = event;
        const until = [drawing.signal, session.signal];
        const readOlder =
          seam &&
          ((count: number): Promise<OlderLines> =>
            untilAny(until, (signal) => olderLines(session, seam, count, signal)));
        return viewer.top?.({ keptRows, readOlder });
      }
      case "size":
        return viewer.resize(event.cols, event.rows);
      case "mark":
        return viewer.mark?.(event.mark);
      case "commands":
        return viewer.commands?.({ cwd: event.cwd, prompt: event.prompt, commands: event.commands });
    }
  }

  void receiveOutput(
    session.link,
    {
      open(host, stream, signal) {
        [view, opening] = [undefined, stream];
        return host.call("terminal.view", { id: session.id, stream }, { signal });
      },
      data(bytes) {
        drawn = callHandler(() => viewer.write(textOf(bytes)));
        return drawn;
      },
      event: (event) => callHandler(() => tell(event as ViewEvent)),
      lost: () => void callHandler(() => viewer.lost?.()),
    },
    signal,
  )
    .finally(() => unlessAborted(drawn, signal))
    .then(
      (exit) => signal.aborted || callHandler(() => viewer.exit((exit as Exit).code, (exit as Exit).signal)),
      (error) => signal.aborted || callHandler(() => viewer.error(toRpcError(error))),
    )
    // Older lines may still be on their way to the view of a session that has ended.
    .then(() => showing.abort());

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
  const resize: SessionView["resize"] = (cols, rows, options) =>
    sending(() =>
      session.send("terminal.resize", { cols, rows, person: true, ...(view && { view }) }, options?.signal),
    );
  const clear = (): Promise<void> => sending(() => session.send("terminal.clear", {}));
  const upload: SessionView["upload"] = (file, options) =>
    sendFile((step) => session.send("terminal.upload", { step }), file, options);
  return { write, resize, clear, upload, dispose, [Symbol.dispose]: dispose };
}
