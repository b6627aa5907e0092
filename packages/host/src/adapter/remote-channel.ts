import type { Channel, OpenRequest, Output } from "@pstdio/contract";
import type { AdapterResult } from "@pstdio/contract/internal";
import { adapterExit, parse } from "@pstdio/contract/schemas";
import { RpcError, receiveStream } from "@pstdio/rpc";
import { ignorable, messageOf, onAbort, randomId } from "@pstdio/rpc/internal";
import type { Link } from "./link.ts";
import { outputStream } from "./protocol.ts";

/** Opens one channel on an adapter. */
export async function openRemoteChannel(
  link: Link,
  request: OpenRequest,
  output: Output,
  signal: AbortSignal,
): Promise<Channel> {
  if (link.loss) throw link.loss;
  const id = randomId();

  // An open that fails has no stream to end, so an early ending waits for the answer.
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

  // A close, not a cancelled call: the open must stay pending for as long as the adapter may hold the device.
  const answer = link.call("adapter.open", { id, request });
  const stopWatching = onAbort(signal, close);
  let opened: AdapterResult<"adapter.open">;
  try {
    opened = await answer;
  } catch (error) {
    // A bad answer may still stand for an open channel.
    void close();
    throw error;
  } finally {
    stopWatching();
  }
  report = (ending) => ending();
  early?.();

  const { resizable, killable, pid, program } = opened;
  const channel: Channel = {
    pid,
    program,
    write: async (data) => void (await link.call("adapter.write", { id, data })),
    close,
  };
  if (resizable) channel.resize = async (cols, rows) => void (await link.call("adapter.resize", { id, cols, rows }));
  if (killable) channel.kill = async (name) => void (await link.call("adapter.kill", { id, signal: name }));
  return channel;
}

function endWith(output: Output, value: unknown): void {
  try {
    output.end(parse(adapterExit, value, "the exit") ?? undefined);
  } catch (error) {
    output.fail(new RpcError("failed", `The adapter ended a stream badly: ${messageOf(error)}`));
  }
}
