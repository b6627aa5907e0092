import type { Channel, OpenRequest, Provider } from "@pstdio/contract";
import { RpcError, type StreamSender } from "@pstdio/rpc";
import { ignorable } from "@pstdio/rpc/internal";
import { checkedOutput } from "../session/checked-output.ts";
import { FanOut } from "../session/fan-out.ts";

/**
 * The adapter's end of one channel. It is not a session, which would close the channel when its output ends:
 * that is for the host to do, as it may still have children to kill.
 */
export class ServedChannel {
  readonly opened: Promise<Channel>;
  readonly #stream: StreamSender;
  #pending: AbortController | undefined;
  #closed: Promise<void> | undefined;

  constructor(provider: Provider, request: OpenRequest, stream: StreamSender) {
    this.#stream = stream;
    this.opened = this.#open(provider, request);
  }

  /** Cancels the open if that is pending, and closes the channel once, whenever it comes. */
  close(): Promise<void> {
    const reason = new RpcError("closed", "The channel is closed");
    this.#stream.abort(reason);
    this.#pending?.abort(reason);
    this.#closed ??= ignorable(
      this.opened.then(
        (channel) => channel.close(),
        () => {},
      ),
    );
    return this.#closed;
  }

  async #open(provider: Provider, request: OpenRequest): Promise<Channel> {
    const stream = this.#stream;
    const fanOut = new FanOut();
    fanOut.subscribers.add({ data: stream.write });
    const output = checkedOutput(fanOut, ({ exit, error }) => (error ? stream.fail(error) : stream.end(exit)));
    this.#pending = new AbortController();
    try {
      return await provider.open(request, output, this.#pending.signal);
    } finally {
      this.#pending = undefined;
    }
  }
}
