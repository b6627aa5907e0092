import { OUTPUT_WINDOW_BYTES, type TerminalSessionEvent } from "@pstdio/contract";
import { type Deferred, deferred } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { Backlog } from "@pstdio/terminal-rules/session";
import type { Ending, Subscriber } from "../../session/fan-out.ts";

/** What an event weighs beside its bytes, so that tiny chunks fill the window too. */
const EVENT_BYTES = 128;
/** How many titles and errors in a row may wait for the consumer. Beyond that, each new one replaces the last. */
const WAITING_NOTICES = 64;

const weightOf = (event: TerminalSessionEvent): number =>
  EVENT_BYTES + (event.kind === "data" ? event.chunk.length : 0);

/**
 * A session's events as an async iterable. It keeps them until there is a consumer, and a slow one slows the program.
 */
export class EventFeed implements Subscriber {
  #state: { kind: "unclaimed"; backlog: Backlog; last: TerminalSessionEvent[] } | { kind: "claimed" | "abandoned" } = {
    kind: "unclaimed",
    backlog: new Backlog(),
    last: [],
  };
  #events: TerminalSessionEvent[] = [];
  #weight = 0;
  #notices = 0;
  #room: Deferred | undefined;
  #arrival: Deferred | undefined;

  data(chunk: Uint8Array): Promise<void> | undefined {
    if (this.#state.kind === "unclaimed") this.#state.backlog.push(chunk);
    else this.#push({ kind: "data", chunk });
    if (this.#state.kind !== "claimed" || this.#weight < OUTPUT_WINDOW_BYTES) return undefined;
    this.#room ??= deferred();
    return this.#room.promise;
  }

  post(notice: TerminalSessionEvent): void {
    if (this.#notices >= WAITING_NOTICES) {
      this.#events.pop();
      this.#weight -= EVENT_BYTES;
    } else this.#notices++;
    this.#push(notice);
  }

  end({ exit, error }: Ending): void {
    const last: TerminalSessionEvent[] = [{ kind: "exit", ...exit }];
    if (error) last.unshift({ kind: "error", message: error.message });
    if (this.#state.kind === "unclaimed") this.#state.last = last;
    else for (const event of last) this.#push(event);
  }

  claim(): AsyncIterable<TerminalSessionEvent> {
    const state = this.#state;
    if (state.kind !== "unclaimed") throw new RpcError("busy", "events() may be called only once for a session");
    this.#state = { kind: "claimed" };
    for (const event of [...state.backlog.claim(), ...state.last]) this.#push(event);
    return this.#iterate();
  }

  #push(event: TerminalSessionEvent): void {
    if (this.#state.kind === "abandoned") return;
    if (event.kind === "data" || event.kind === "exit") this.#notices = 0;
    this.#events.push(event);
    this.#weight += weightOf(event);
    this.#arrival?.resolve();
  }

  async *#iterate(): AsyncGenerator<TerminalSessionEvent> {
    try {
      while (true) {
        const event = this.#events.shift();
        if (!event) {
          this.#arrival = deferred();
          await this.#arrival.promise;
          continue;
        }
        this.#weight -= weightOf(event);
        this.#notices = Math.min(this.#notices, this.#events.length);
        if (this.#weight < OUTPUT_WINDOW_BYTES) this.#makeRoom();
        yield event;
        if (event.kind === "exit") return;
      }
    } finally {
      // A consumer that leaves its loop must not leave the program stalled.
      this.#state = { kind: "abandoned" };
      this.#events = [];
      this.#makeRoom();
    }
  }

  #makeRoom(): void {
    this.#room?.resolve();
    this.#room = undefined;
  }
}

/** Reports the failure of input that nobody awaits as an `error` event, unless the input only came after the exit. */
export function reportFailure(post: (event: { kind: "error"; message: string }) => void): (error: RpcError) => void {
  return ({ code, message }) => {
    if (code !== "closed") post({ kind: "error", message });
  };
}
