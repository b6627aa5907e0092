import type { Modes, Screen } from "@pstdio/contract";
import { ignorable } from "@pstdio/rpc/internal/async";
import { type SessionInput, sessionInput } from "./input.ts";
import type { Link } from "./link.ts";
import { type SessionMouse, sessionMouse } from "./mouse.ts";
import { type SessionOutput, sessionOutput } from "./output.ts";
import { type SessionPrompts, sessionPrompts } from "./prompts.ts";
import { type SessionRunaway, sessionRunaway } from "./runaway.ts";
import { SessionLink } from "./session-link.ts";
import { type SessionObserving, sessionState } from "./state.ts";
import type { ReadOptions, ReadResult } from "./transcript.ts";
import { type SessionView, type SessionViewer, viewOf } from "./view.ts";
import { type SessionWaiting, sessionWaiting } from "./waiting.ts";

/** A running program. What only reads still works after the exit. Disposing it kills a program that it started. */
export interface TerminalHandle
  extends SessionInput,
    SessionMouse,
    SessionOutput,
    SessionObserving,
    SessionWaiting,
    SessionPrompts,
    SessionRunaway,
    AsyncDisposable {
  readonly id: string;
  /** What a person would see now, with all the output that `onData` has delivered. `scrollback` adds the lines above, and `styles` adds `spans`. */
  getScreen(options?: { scrollback?: boolean; styles?: boolean }): Promise<Screen>;
  /** The transcript after an offset: all stored output as plain text, a page at a time. */
  read(options?: ReadOptions): Promise<ReadResult>;
  /** Counted from 0. */
  getCursor(): Promise<{ x: number; y: number }>;
  modes(): Promise<Modes>;
  /** Feeds a viewer the exact screen and then the live output, as `Terminal` does with its `session` prop. */
  view(viewer: SessionViewer): SessionView;
  /** Hangs up on the program, then kills it, and resolves when it is dead. Its history stays. */
  kill(): Promise<void>;
  /** Lets go of the session and leaves the program running. No handler is called again. */
  detach(): void;
}

export function terminalHandle(link: Link, id: string, { isNew }: { isNew: boolean }): TerminalHandle {
  const session = new SessionLink(link, id, { isNew });
  const getScreen: TerminalHandle["getScreen"] = ({ scrollback, styles } = {}) =>
    session.call("terminal.screen", { scrollback, styles: styles || undefined });
  const waiting = sessionWaiting(session);
  const kill = (): Promise<void> => ignorable(session.call("terminal.kill", {}).then(() => {}));

  return {
    id,
    ...sessionInput(session),
    ...sessionOutput(session),
    ...sessionRunaway(session),
    ...sessionPrompts(session),
    ...sessionState(session),
    ...waiting,
    ...sessionMouse(session, waiting.waitFor),
    read: session.read,
    getScreen,
    getCursor: async () => (await getScreen()).cursor,
    modes: () => session.call("terminal.modes", {}),
    view: (viewer) => viewOf(session, viewer),
    kill,
    detach: () => session.detach(),
    async [Symbol.asyncDispose]() {
      if (isNew && !session.signal.aborted) await kill().catch((error) => session.report(error));
      else session.detach();
    },
  };
}
