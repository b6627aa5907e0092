import type { ExtensionTerminalApi, TerminalSessionHandle } from "@pstdio/contract";
import { inputBytes } from "@pstdio/contract/internal";
import { parse, sessionRequest, signalName, terminalSize } from "@pstdio/contract/schemas";
import { RpcError } from "@pstdio/rpc";
import { childController } from "@pstdio/rpc/internal";
import type { HostParts } from "../host.ts";
import { watchForeground } from "../session/foreground.ts";
import type { Session } from "../session/session.ts";
import { EventFeed } from "./event-feed.ts";
import { reportFailure } from "./report-failure.ts";

/** What an extension's command or hook is given. */
export interface ExtensionContext {
  /** Present only if the host's provider can run programs. */
  terminal?: ExtensionTerminalApi;
}

export async function invoke<Result>(
  host: HostParts,
  run: (ctx: ExtensionContext) => Result | Promise<Result>,
): Promise<Result> {
  host.signal.throwIfAborted();
  const invocation = childController(host.signal);
  const { signal } = invocation;
  const terminal: ExtensionTerminalApi = {
    openSession(request) {
      signal.throwIfAborted();
      const checked = parse(sessionRequest, request, "request");
      return openHandle(host, host.sessions.create({ provider: host.provider, request: checked, owner: signal }));
    },
  };
  try {
    return await run(host.provider.capabilities.includes("programs") ? { terminal } : {});
  } finally {
    invocation.abort(new RpcError("closed", "The invocation is over, so it can open no more sessions"));
    await host.sessions.kill(({ owner }) => owner === signal);
  }
}

function openHandle(host: HostParts, session: Session): TerminalSessionHandle {
  const feed = new EventFeed();
  const report = reportFailure((event) => feed.post(event));
  session.subscribe(feed);
  watchForeground(session, host.clock, (event) => feed.post(event));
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
