import { type Grant, type Provider, SHORT_KILL_GRACE_MS } from "@pstdio/contract";
import { childController, ignorable, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { type Peer, RpcError } from "@pstdio/rpc";
import type { Clock } from "../../clock.ts";
import { openGuestLine } from "./guest-lines.ts";
import { KnownSessions } from "./known-sessions.ts";
import { type LinkParts, openLink } from "./program-link.ts";

/** The gap between attempts to reach a device doubles from the first to the longest. */
const RETRY_MS = { first: 100, longest: 3000 };

export const unreachable = (problem: string): RpcError =>
  new RpcError("unavailable", problem, { canReopen: true }, "unreachable");

/** The keeper on one device. All guests on that device share one link to it, which lasts while any of them needs it. */
export class FarKeeper {
  readonly #provider: Provider;
  readonly #host: LinkParts;
  readonly #known = new Map<string | undefined, KnownSessions>();
  #link: { opened: Promise<Peer>; life: AbortController; users: number } | undefined;
  /** How many attempts in a row have failed, or given a link that did not last, and when the latest began. */
  #attempts = { count: 0, at: -Infinity };

  constructor(provider: Provider, host: LinkParts) {
    this.#provider = provider;
    this.#host = host;
  }

  /** What was last heard of an app's sessions, or with no `appId` of everyone's. */
  known(appId: string | undefined): KnownSessions {
    const known = this.#known.get(appId) ?? new KnownSessions();
    this.#known.set(appId, known);
    return known;
  }

  /** Opens a connection for one guest. If there is no link, it makes one attempt, and rejects with the cause. */
  async connect(grant: Grant, { signal }: { signal?: AbortSignal } = {}): Promise<Peer> {
    if (!this.#link || this.#link.life.signal.aborted) {
      const life = childController(this.#host.signal);
      this.#link = { opened: ignorable(this.#open(life)), life, users: 0 };
    }
    const link = this.#link;
    const leave = (): void => void (--link.users === 0 && link.life.abort());
    link.users++;
    try {
      const peer = await openGuestLine(await unlessAborted(link.opened, signal), grant, signal);
      void peer.closed.then(leave);
      return peer;
    } catch (error) {
      leave();
      throw error;
    }
  }

  async #open(life: AbortController): Promise<Peer> {
    const { clock } = this.#host;
    const { count, at } = this.#attempts;
    const gapMs = count === 0 ? 0 : Math.min(RETRY_MS.first * 2 ** (count - 1), RETRY_MS.longest);
    try {
      if (clock.elapsed() < at + gapMs) await clock.pause(at + gapMs - clock.elapsed(), life.signal);
      const attempt = { count: count + 1, at: clock.elapsed() };
      this.#attempts = attempt;
      const link = await openLink(this.#provider, this.#host, life.signal);
      onAbort(link.signal, () => {
        const wasSound = life.signal.aborted || clock.elapsed() - attempt.at > RETRY_MS.longest;
        if (wasSound) attempt.count = 0;
        life.abort();
      });
      onAbort(life.signal, () => link.close());
      return link;
    } catch (error) {
      life.abort();
      throw unreachable(`Cannot reach the keeper on ${this.#provider.id ?? "the device"}: ${messageOf(error)}`);
    }
  }
}

/** The far keepers of one host. */
export function farKeepers(
  clock: Clock,
  signal: AbortSignal,
): {
  /** The keeper of a device, if it has one of its own. */
  of(device: Provider | undefined): FarKeeper | undefined;
  /** Resolves when the programs of the links are dead. The keepers and their sessions live on. */
  dispose(): Promise<unknown>;
} {
  const host: LinkParts = { clock, signal, programs: new Set() };
  const keepers = new WeakMap<Provider, FarKeeper>();
  return {
    of(device) {
      if (!device?.keeper) return undefined;
      if (!keepers.has(device)) keepers.set(device, new FarKeeper(device, host));
      return keepers.get(device);
    },
    dispose: () => Promise.all([...host.programs].map((program) => program.kill("SIGHUP", SHORT_KILL_GRACE_MS))),
  };
}
