import {
  type ConsoleClient,
  type ConsoleOptions,
  createConsoleClient,
  type DeviceConsole,
} from "@pstdio/console-client";
import type { Capability, TerminalSessionEvent, TerminalSessionRequest } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import type { Peer } from "@pstdio/rpc";
import { createGuestHost, type GuestHost } from "@pstdio/sdk/extensions";
import type { MockChannel } from "../../channel.ts";
import type { MockProvider } from "../../provider.ts";
import { ensure } from "../assertions.ts";
import type { Trial } from "../trial.ts";
import type { RigGuest } from "./rig.ts";

const SCOPE = "terminal.session";

/** A session of `terminal.session`, with the events that its guest has received. */
interface TestSession {
  readonly sessionId: string;
  readonly far: MockChannel;
  readonly output: ByteQueue;
  /** Its data, errors and exits. */
  readonly events: TerminalSessionEvent[];
  /** While this is pending, the guest acknowledges no output. */
  stall?: Promise<void>;
  call(operation: string, fields?: object): Promise<unknown>;
  /** Waits for the exit, which must come last and once. */
  exit(): Promise<TerminalSessionEvent & { kind: "exit" }>;
}

/** A guest whose every call has a deadline. */
export class TestGuest {
  readonly peer: Peer;
  readonly client: ConsoleClient;
  /** Every `terminal.session` event that has reached it. */
  readonly heard: unknown[] = [];
  readonly #guestHost: GuestHost;
  readonly #connection: RigGuest;
  readonly #trial: Trial;
  #device: MockProvider;

  constructor(connection: RigGuest, device: MockProvider, trial: Trial) {
    const { peer } = connection;
    const call = (method: string, ...rest: []): Promise<unknown> =>
      ignorable(trial.within(`the answer to ${method}`, peer.call(method, ...rest)));
    this.peer = Object.assign(Object.create(peer), { call });
    this.client = createConsoleClient(this.peer);
    this.#guestHost = createGuestHost(this.peer);
    this.#guestHost.onEvent(SCOPE, (event) => void this.heard.push(event));
    this.#connection = connection;
    this.#device = device;
    this.#trial = trial;
  }

  async bind(device: MockProvider): Promise<void> {
    ensure(this.#connection.bind, 'the rig\'s guest needs bind(), unless the rig lacks "bind"');
    await this.#trial.within("the rig's bind", this.#connection.bind(device));
    this.#device = device;
  }

  async revoke(capability: Capability): Promise<void> {
    ensure(this.#connection.revoke, 'the rig\'s guest needs revoke(), unless the rig lacks "revoke"');
    await this.#trial.within("the rig's revoke", this.#connection.revoke(capability));
  }

  async openConsole(
    options?: Partial<ConsoleOptions>,
    signal?: AbortSignal,
  ): Promise<{ line: DeviceConsole; far: MockChannel }> {
    const { binding } = await this.client.environment.get();
    const index = this.#device.channels.length;
    const line = await this.client.console.open({ binding, ...options }, signal);
    return { line, far: await this.#channel(index) };
  }

  operate(operation: string, fields: object): Promise<unknown> {
    return this.#guestHost.call(SCOPE, { operation, ...fields });
  }

  /** Opens a session without subscribing to it. */
  async openSession(request?: Partial<TerminalSessionRequest>): Promise<TestSession> {
    const index = this.#device.channels.length;
    const opened = await this.operate("open", { request: { cols: 80, rows: 24, ...request } });
    const { sessionId } = opened as { sessionId: string };
    const events: TerminalSessionEvent[] = [];
    const session: TestSession = {
      sessionId,
      far: await this.#channel(index),
      output: new ByteQueue(),
      events,
      call: (operation, fields) => this.operate(operation, { sessionId, ...fields }),
      exit: async () => {
        await this.#trial.until("the exit", () => events.some(({ kind }) => kind === "exit"));
        await this.#trial.watch();
        const [exit, next] = events.slice(events.findIndex(({ kind }) => kind === "exit"));
        ensure(exit?.kind === "exit" && !next, `the exit was followed by ${next?.kind}`);
        return exit;
      },
    };
    this.#guestHost.onEvent(SCOPE, (payload) => {
      const event = payload as TerminalSessionEvent & { sessionId: string };
      if (event.sessionId !== sessionId || !["data", "error", "exit"].includes(event.kind)) return;
      events.push(event);
      if (event.kind !== "data") return;
      session.output.push(new Uint8Array(event.chunk));
      return session.stall;
    });
    return session;
  }

  async #channel(index: number): Promise<MockChannel> {
    await this.#trial.until("the host to open a channel on the bound device", () => this.#device.channels[index]);
    return this.#device.channels[index] as MockChannel;
  }
}
