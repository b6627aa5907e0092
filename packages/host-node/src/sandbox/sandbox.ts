import { existsSync, realpathSync } from "node:fs";
import type { Channel, OpenRequest, Output } from "@pstdio/contract";
import { type RemoteProvider, remoteProvider } from "@pstdio/host";
import { ignorable, unlessAborted } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { closeOnSilence, createPeer, isRpcError, type Peer, RpcError } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";
import { builtScript } from "../scripts.ts";
import { Bubblewrap } from "./bubblewrap.ts";
import { planMounts, reachesState } from "./mounts.ts";
import type { Settings } from "./options.ts";
import { noteRunningSandbox } from "./state-folders.ts";
import { findBubblewrap } from "./system.ts";

const REQUIREMENTS =
  "It needs an up-to-date bubblewrap, 0.8 or later, and user namespaces. A container or AppArmor may have to allow those.";

/** One life of a sandbox: its processes, and the connection to the adapter among them. */
export class Sandbox {
  /** Resolves once the connection has ended and no process is left. */
  readonly gone: Promise<void>;
  readonly #process: Bubblewrap;
  readonly #peer: Peer;
  readonly #adapter: RemoteProvider;
  readonly #ready: Promise<void>;
  #users = 0;

  constructor(settings: Settings) {
    const bwrap = findBubblewrap();
    const script = adapterScript();
    const mounts = planMounts(settings, script);
    const running = new Bubblewrap(bwrap, settings, mounts, script);
    const forget = noteRunningSandbox((stateDir) => reachesState(mounts, stateDir));
    this.#process = running;

    const transport = streamTransport({ input: running.stdout, output: running.stdin });
    this.#peer = closeOnSilence(
      createPeer({
        ...transport,
        // A pipe that merely broke does not say why, so sessions get the cause from the process.
        listen: (onMessage, onClose) =>
          transport.listen(onMessage, (reason) => {
            if (isRpcError(reason)) return onClose(reason);
            void running.kill().then(async () => onClose(new Error(`The sandbox died: ${await running.ended}`)));
          }),
      }),
    );
    this.gone = this.#peer.closed.then(() => running.kill()).then(forget);
    this.#adapter = remoteProvider(this.#peer);
    this.#ready = ignorable(
      this.#adapter.ready.catch(async (error) => {
        const hasDied = this.isOver;
        await this.end(messageOf(error));
        if (!hasDied) throw error;
        throw new RpcError("unavailable", `The sandbox could not start (${await running.ended}). ${REQUIREMENTS}`);
      }),
    );
  }

  get isOver(): boolean {
    return this.#peer.signal.aborted;
  }

  async open(request: OpenRequest, output: Output, signal: AbortSignal): Promise<Channel> {
    this.#countUser(1);
    try {
      await unlessAborted(this.#ready, signal);
      // A process id from inside would name some other process out here.
      const { pid: _, ...channel } = await this.#adapter.open(request, output, signal);
      let closed: Promise<void> | undefined;
      return { ...channel, close: () => (closed ??= channel.close().finally(() => this.#countUser(-1))) };
    } catch (error) {
      this.#countUser(-1);
      throw error;
    }
  }

  end(cause: string): Promise<void> {
    this.#peer.close(new Error(cause));
    return this.gone;
  }

  #countUser(change: 1 | -1): void {
    this.#users += change;
    this.#process.keepHostAlive(this.#users > 0 || this.isOver);
  }
}

function adapterScript(): string {
  const script = builtScript("sandbox-adapter.js");
  if (existsSync(script)) return realpathSync(script);
  const remedy = "If your host is bundled, leave @pstdio/host-node out of the bundle";
  throw new RpcError("unavailable", `The sandbox's adapter is not at ${script}. ${remedy}.`);
}
