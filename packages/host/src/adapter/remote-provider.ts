import { type Channel, CONNECT_TIMEOUT_MS, type OpenRequest, type Output, type Provider } from "@pstdio/contract";
import { adapterExit, parse } from "@pstdio/contract/schemas";
import { type Peer, RpcError, receiveStream } from "@pstdio/rpc";
import { ignorable, onAbort, unlessAborted } from "@pstdio/rpc/internal/async";
import { randomId } from "@pstdio/rpc/internal/bytes";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { settlesWithin, systemClock } from "../clock.ts";
import type { AdapterResult } from "./protocol.ts";
import { Link, outputStream, requireAbility } from "./protocol.ts";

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
 */
export function remoteProvider(peer: Peer, options: RemoteProviderOptions = {}): RemoteProvider {
  const allowed = options.capabilities && [...options.capabilities];
  let { id } = options;
  let shell: Provider["shell"];
  let capabilities = allowed ?? ["terminal", "programs"];

  const ready = ignorable(
    describe(new Link(peer)).then((adapter) => {
      id ??= adapter.id;
      shell = adapter.shell;
      capabilities = adapter.capabilities.filter((name) => allowed?.includes(name) ?? true);
    }),
  );

  return {
    ready,
    get id() {
      return id;
    },
    get shell() {
      return shell;
    },
    get capabilities() {
      return capabilities;
    },
    async open(request, output, signal) {
      await unlessAborted(ready, signal);
      requireAbility(capabilities, request);
      return openRemoteChannel(new Link(peer), request, output, signal);
    },
  };
}

async function describe(link: Link): Promise<AdapterResult<"adapter.describe">> {
  const answer = link.call("adapter.describe", {});
  if (await settlesWithin(systemClock, CONNECT_TIMEOUT_MS, answer)) return answer;
  throw new RpcError("timeout", `The adapter did not answer within ${CONNECT_TIMEOUT_MS / 1000} s`);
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
  const stopReceiving = receiveStream(link.peer, outputStream(id), {
    data: (chunk) => output.write(chunk),
    end: (value) => report(() => endWith(output, value)),
    fail: (error) => report(() => output.fail(link.loss ?? error)),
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

  const { resizable, killable, canProbe, pid, program, markSecret } = opened;
  const channel: Channel = {
    pid,
    program,
    markSecret,
    write: async (data) => void (await link.call("adapter.write", { id, data })),
    close,
  };
  if (resizable) channel.resize = async (cols, rows) => void (await link.call("adapter.resize", { id, cols, rows }));
  if (killable) channel.kill = async (name) => void (await link.call("adapter.kill", { id, signal: name }));
  if (canProbe) channel.probe = async () => (await link.call("adapter.probe", { id })) ?? undefined;
  return channel;
}

function endWith(output: Output, value: unknown): void {
  try {
    output.end(parse(adapterExit, value, "the exit") ?? undefined);
  } catch (error) {
    output.fail(new RpcError("failed", `The adapter ended a stream badly: ${messageOf(error)}`));
  }
}
