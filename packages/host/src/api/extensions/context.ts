import type { ExtensionTerminalApi, Provider, TerminalSessionHandle } from "@pstdio/contract";
import { parse, sessionRequest, signalName, terminalSize } from "@pstdio/contract/schemas";
import { childController } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { watchForeground } from "../../session/foreground.ts";
import type { Session } from "../../session/session.ts";
import type { Sessions } from "../../session/sessions.ts";
import { EventFeed, reportFailure } from "./event-feed.ts";

/** What `host.invoke` passes to an extension's command or hook. */
export interface ExtensionContext {
  /**
   * Opens terminals, which are killed when the invocation ends. It is absent if the host's provider cannot run
   * programs.
   */
  terminal?: ExtensionTerminalApi;
}

export async function invoke<Result>(
  host: { provider: Provider; sessions: Sessions; signal: AbortSignal },
  run: (ctx: ExtensionContext) => Result | Promise<Result>,
): Promise<Result> {
  host.signal.throwIfAborted();
  const invocation = childController(host.signal);
  const { signal } = invocation;
  const terminal: ExtensionTerminalApi = {
    openSession(request) {
      signal.throwIfAborted();
      const checked = parse(sessionRequest, request, "request");
      return openHandle(
        host.sessions,
        host.sessions.create({ provider: host.provider, request: checked, owner: signal }),
      );
    },
  };
  try {
    return await run(host.provider.capabilities.includes("programs") ? { terminal } : {});
  } finally {
    invocation.abort(new RpcError("closed", "The invocation is over, so it can open no more sessions"));
    await host.sessions.kill(({ owner }) => owner === signal);
  }
}

function openHandle({ clock }: Sessions, session: Session): TerminalSessionHandle {
  const feed = new EventFeed();
  const report = reportFailure((event) => feed.post(event));
  session.subscribe(feed);
  watchForeground(session, clock, (event) => feed.post(event));
  void session.open();

  return {
    id: session.id,
    write(data) {
      if (!session.hasEnded) session.write(inputBytes(data)).catch(report);
    },
    resize(cols, rows) {
      if (session.hasEnded) return;
      parse(terminalSize, { cols, rows });
      session.resize(cols, rows).catch(report);
    },
    kill: async (signal = "SIGHUP") => session.kill(parse(signalName, signal, "signal")),
    events: () => feed.claim(),
    [Symbol.asyncDispose]: () => session.kill(),
  };
}
