import { ignorable } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { sessionInput } from "./input.ts";
import type { Link } from "./link.ts";
import { sessionMouse } from "./mouse.ts";
import { sessionObserving } from "./observing.ts";
import { sessionOutput } from "./output.ts";
import { sessionPrompts } from "./prompts.ts";
import { SessionLink } from "./session-link.ts";
import type { TerminalHandle } from "./terminal-handle.ts";
import { viewOf } from "./view.ts";
import { sessionWaiting, type WhyExited } from "./waiting.ts";

/** `isNew` says that this client has just started the program, so that disposing of the handle kills it. */
export function createHandle(
  link: Link,
  id: string,
  { isNew, whyExited }: { isNew: boolean; whyExited?: WhyExited | undefined },
): TerminalHandle {
  const session = new SessionLink(link, id, { isNew });
  const getScreen: TerminalHandle["getScreen"] = ({ scrollback, styles, at, signal } = {}) =>
    session.ask("terminal.screen", { scrollback, styles, ...(at !== undefined && { at }) }, signal);
  const { waitOnScreen, ...waiting } = sessionWaiting(session, whyExited);
  const kill: TerminalHandle["kill"] = (options) =>
    ignorable(session.send("terminal.kill", { signal: options?.signal, graceMs: options?.graceMs }).then(() => {}));

  return {
    id,
    ...sessionInput(session),
    ...sessionOutput(session),
    ...sessionPrompts(session),
    ...sessionObserving(session),
    ...waiting,
    ...sessionMouse(session, waitOnScreen),
    read: session.read,
    getScreen,
    getCursor: async () => (await getScreen()).cursor,
    modes: () => session.ask("terminal.modes", {}),
    explain: () => session.ask("terminal.explain", {}),
    async timeline({ since } = {}) {
      const page = await session.ask("terminal.timeline", { since });
      if (!page) throw new RpcError("closed", "This app has no such session", undefined, "unknown-session");
      return page;
    },
    view: (viewer) => viewOf(session, viewer),
    kill,
    signal: (signal) => session.send("terminal.signal", { signal }).then(() => {}),
    detach: () => session.detach(),
    async [Symbol.asyncDispose]() {
      if (isNew && !session.signal.aborted) await kill().catch((error) => session.report(error));
      else session.detach();
    },
  };
}
