import type { Actor, Capability, Grant, HostMethod, ParamsOf, Provider, ResultOf } from "@pstdio/contract";
import { hostMethods, type MethodDeclaration, parse } from "@pstdio/contract/schemas";
import { childController, Handlers, isThenable } from "@pstdio/plumbing/async";
import { type CallContext, type Peer, RpcError } from "@pstdio/rpc";
import type { Shares } from "../limits.ts";
import type { Claim } from "../share.ts";
import type { Binding } from "./binding.ts";

/** Stands between one guest and the host's APIs: it checks the grant on every call, and validates the params. */
export class Gate {
  readonly peer: Peer;
  readonly grant: Readonly<Omit<Grant, "capabilities">>;
  readonly binding: Binding;
  readonly revocations = new Handlers<[Capability]>();
  readonly #capabilities: Set<Capability>;
  readonly #scopes = new Map<Capability, AbortController>();
  readonly #shares: Shares;

  constructor(peer: Peer, { capabilities, ...grant }: Grant, binding: Binding, shares: Shares) {
    this.#shares = shares;
    this.peer = peer;
    this.grant = grant;
    this.binding = binding;
    this.#capabilities = new Set(capabilities);
  }

  /** Serves a method as it is declared. The grant is checked first, and then the params. */
  serve<Method extends HostMethod>(
    method: Method,
    handler: (params: ParamsOf<Method>, context: CallContext) => ResultOf<Method> | Promise<ResultOf<Method>>,
  ): void {
    const declared: MethodDeclaration = hostMethods[method];
    const { params: schema, neverBusy } = declared;
    const checked = (params: unknown, context: CallContext): unknown => {
      this.#admit(declared, params);
      const run = (): unknown => handler(parse(schema, params ?? {}) as ParamsOf<Method>, context);
      if (neverBusy?.(params)) return run();
      return holding(this.take("callBytes", context.weight), () => holding(this.take("calls"), run));
    };
    this.peer.handle(method, checked, { neverBusy });
  }

  has(capability: Capability): boolean {
    return this.#capabilities.has(capability);
  }

  /** Whether the guest may only watch its app's sessions, and must have no effect on them. */
  get isWatcher(): boolean {
    return this.has("terminal.watch") && !this.has("terminal") && !this.has("operator");
  }

  /** The guest as a timeline names it. Only `person` is its own claim. */
  actor(person = false): Actor {
    return { appId: this.grant.appId, person, ...(this.has("operator") && { operator: true }) };
  }

  require(capability: Capability): void {
    if (this.has(capability)) return;
    const guest = capability === "terminal.session" ? "Webview" : "The app";
    throw new RpcError("denied", `${guest} did not declare host capability: ${capability}`);
  }

  /**
   * The signal that owns whatever the guest opens through `capability`. It fires when the guest loses the capability,
   * its binding or its connection.
   */
  scope(capability: Capability): AbortSignal {
    this.require(capability);
    let scope = this.#scopes.get(capability);
    if (!scope || scope.signal.aborted) {
      scope = childController(this.peer.signal, this.binding.signal);
      this.#scopes.set(capability, scope);
    }
    return scope.signal;
  }

  /** Gives the guest's device, or throws `unavailable` if it has none or the device lacks `ability`. */
  device(ability: "terminal" | "programs"): Provider {
    const { provider, connection } = this.binding;
    if (!provider) throw new RpcError("unavailable", `No device is connected: the connection is ${connection}`);
    if (!provider.capabilities.includes(ability)) {
      throw new RpcError("unavailable", `The device lacks the capability "${ability}"`);
    }
    return provider;
  }

  /** Takes from one of the app's shares, or throws `busy`. Its watchers have their own, so they cannot use those up. */
  take(share: keyof Shares, amount = 1): Claim {
    const { appId } = this.grant;
    return this.#shares[share].take(this.isWatcher ? `${appId}\0watchers` : appId, amount);
  }

  /** Counts `bytes` as the app's waiting input until `send` has settled. Past the limit it throws `busy`. */
  admitInput<Result>(bytes: Uint8Array, send: (bytes: Uint8Array) => Promise<Result>): Promise<Result> {
    return holding(this.take("input", bytes.length), () => send(bytes));
  }

  revoke(capability: Capability): void {
    this.#capabilities.delete(capability);
    this.#scopes.get(capability)?.abort(new RpcError("closed", `The capability ${capability} was revoked`));
    this.revocations.emit(capability);
  }

  /** Throws `denied` unless the grant allows this call. */
  #admit({ kind, needs, alsoNeeds, deniesWatcher }: MethodDeclaration, params: unknown): void {
    // A method that needs nothing is open to whatever the guest holds.
    const held = [...this.#capabilities].filter((capability) => needs.length === 0 || needs.includes(capability));
    if (needs[0] && held.length === 0) this.require(needs[0]);
    const onlyWatches = held.length === 1 && held[0] === "terminal.watch";
    if (onlyWatches && (kind !== "reads" || deniesWatcher?.(params))) this.require("terminal");
    const more = alsoNeeds?.(params) ?? [];
    if (more.length > 0 && !more.some((capability) => this.has(capability))) {
      throw new RpcError("denied", `The app needs the capability ${more.join(" or ")} for this`);
    }
  }
}

/** Releases a claim when `work` has returned, thrown or settled. A result that is ready is not delayed. */
function holding<Result>(claim: Claim, work: () => Result): Result {
  let result: Result | undefined;
  try {
    result = work();
    return result;
  } finally {
    if (isThenable(result)) result.then(claim.release, claim.release);
    else claim.release();
  }
}
