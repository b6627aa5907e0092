import type { Channel, Foreground, OpenRequest, Output, Pipe, Provider } from "@pstdio/contract";
import { adapterExit, adapterForeground } from "@pstdio/contract/schemas";
import { ignorable, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { type Peer, receiveStream, toRpcError } from "@pstdio/rpc";
import { requirePipes } from "../session/pipes.ts";
import {
  type AdapterResult,
  CHANNEL_CALLS,
  factsOf,
  Link,
  outputStream,
  parseFromAdapter,
  requireAbility,
} from "./protocol.ts";

/** The options of `remoteProvider`, which override what the adapter says about itself. */
export interface RemoteProviderOptions {
  /** The device's name, in place of the one that the adapter gives. */
  id?: string;
  /** The most that the adapter may do. Without it, `"terminal"` and `"programs"` are assumed until it answers. */
  capabilities?: readonly string[];
}

/** A provider that runs in another process. You can use it at once, since each open waits for the adapter. */
export interface RemoteProvider extends Provider {
  /**
   * Resolves once the adapter has described itself, after which `id` and `capabilities` are final. It rejects with
   * `timeout` if the adapter does not answer within 15 s. After a rejection, every open fails with the same cause.
   */
  readonly ready: Promise<void>;
}

/**
 * Gives the provider that the other side of `peer` serves, with `serveProvider` or with the adapter protocol in any
 * language. Close the peer when you are done with it. If the adapter goes away, its sessions fail.
 *
 * Until `ready` resolves, the capabilities are those stated in the options, or else `"terminal"` and `"programs"`.
 * Opens wait for the adapter, and are `unavailable` if it cannot do them. A guest is not told when the real
 * capabilities replace the assumed ones. If your guest displays them, wait for `ready` before you bind it, or state
 * them in the options. A stated `id` replaces the adapter's, and stated capabilities are the most that it gets.
 *
 * Every answer is validated, and all but those to an open, a write, `endInput` and a close must come within 15 s. An
 * adapter that breaks a stream's rules fails that session, and one that dies fails them all, with the cause and after
 * the bytes that came first.
 */
export function remoteProvider(peer: Peer, options: RemoteProviderOptions = {}): RemoteProvider {
  const allowed = options.capabilities && [...options.capabilities];
  let { id } = options;
  let described: AdapterResult<"adapter.describe"> | undefined;
  let capabilities = allowed ?? ["terminal", "programs"];
  // As with the capabilities, everything is assumed until the adapter answers, and `open` checks again.
  let pipes: Pipe[] = ["stdin", "stderr"];

  const ready = ignorable(
    new Link(peer).call("adapter.describe", {}).then((adapter) => {
      id ??= adapter.id;
      described = adapter;
      pipes = pipes.filter((pipe) => adapter.pipes?.includes(pipe));
      capabilities = adapter.capabilities.filter((name) => allowed?.includes(name) ?? true);
    }),
  );

  return {
    ready,
    get id() {
      return id;
    },
    get shell() {
      return described?.shell;
    },
    get windowsBuild() {
      return described?.windowsBuild;
    },
    get capabilities() {
      return capabilities;
    },
    get pipes() {
      return pipes;
    },
    async open(request, output, signal) {
      await unlessAborted(ready, signal);
      requireAbility(capabilities, request);
      requirePipes({ pipes }, request);
      return openRemoteChannel(new Link(peer), request, output, signal);
    },
  };
}

/** Opens one channel on an adapter. */
async function openRemoteChannel(
  link: Link,
  request: OpenRequest,
  output: Output,
  signal: AbortSignal,
): Promise<Channel> {
  if (link.loss) throw link.loss;
  const id = randomId();

  // The stream may end before the open is answered. Hold that ending back, since a failed open must not report one.
  let early: (() => void) | undefined;
  let report = (ending: () => void): void => {
    early = ending;
  };
  let foreground: Foreground | null | undefined;
  let pipe: "stderr" | undefined;
  const stopReceiving = receiveStream(link.peer, outputStream(id), {
    event(event) {
      if (event.kind === "pipe") pipe = Object(event).pipe === "stderr" ? "stderr" : undefined;
      if (event.kind !== "foreground") return;
      foreground = parseFromAdapter(adapterForeground, Object(event).foreground, "foreground", "sent a bad foreground");
    },
    data: (chunk) => output.write(chunk, pipe),
    end: (value) => report(() => endWith(output, value)),
    fail: (error) => report(() => output.fail(link.causeOf(error))),
  });

  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => {
    stopReceiving();
    closed ??= ignorable(
      link.call("adapter.close", { id }).then(
        () => {},
        (error) => {
          // An adapter that is gone holds nothing.
          if (!link.loss) throw error;
        },
      ),
    );
    return closed;
  };

  // To abort, send a close and do not cancel the call. The open must stay pending while the adapter may hold the
  // device.
  const answer = link.call("adapter.open", { id, request });
  const stopWatching = onAbort(signal, close);
  let opened: AdapterResult<"adapter.open">;
  try {
    opened = await answer;
  } catch (error) {
    // The adapter may have opened the channel although its answer was malformed.
    void close();
    throw error;
  } finally {
    stopWatching();
  }
  report = (ending) => ending();
  early?.();

  const calls = CHANNEL_CALLS.filter(({ offeredBy }) => !offeredBy || opened[offeredBy]).map(
    ({ member, method, argumentNames }) => {
      const call = (...args: unknown[]): Promise<unknown> => {
        const params = Object.fromEntries(argumentNames.map((name, at) => [name, args[at]]));
        return ignorable(link.call(method, { ...params, id }).then((result) => result ?? undefined));
      };
      return [member, call];
    },
  );
  const channel: Channel = { ...factsOf(opened), ...Object.fromEntries(calls), close };
  if (opened.foreground !== undefined) {
    if (foreground === undefined) foreground = opened.foreground;
    channel.foreground = () => foreground ?? undefined;
  }
  return channel;
}

function endWith(output: Output, value: unknown): void {
  try {
    output.end(parseFromAdapter(adapterExit, value, "the exit", "ended a stream badly") ?? undefined);
  } catch (error) {
    output.fail(toRpcError(error));
  }
}
