import {
  type Capability,
  type Grant,
  type HostMethod,
  MAX_GUEST_INPUT_BYTES,
  type ParamsOf,
  type Provider,
  type ResultOf,
} from "@pstdio/contract";
import { hostMethods, type MethodDeclaration, parse } from "@pstdio/contract/schemas";
import { childController, Handlers } from "@pstdio/plumbing/async";
import { type CallContext, type Peer, RpcError } from "@pstdio/rpc";
import type { Binding } from "./binding.ts";

/** Stands between one guest and the host's APIs: it checks the grant on every call, and validates the params. */
export class Gate {
  readonly peer: Peer;
  readonly grant: Readonly<Omit<Grant, "capabilities">>;
  readonly binding: Binding;
  readonly revocations = new Handlers<[Capability]>();
  readonly #capabilities: Set<Capability>;
  readonly #scopes = new Map<Capability, AbortController>();
  #inputBytes = 0;

  constructor(peer: Peer, { capabilities, ...grant }: Grant, binding: Binding) {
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
    const { needs, params: schema, neverBusy }: MethodDeclaration = hostMethods[method];
    const checked = (params: unknown, context: CallContext): unknown => {
      if (needs[0] && !needs.some((capability) => this.has(capability))) this.require(needs[0]);
      return handler(parse(schema, params ?? {}) as ParamsOf<Method>, context);
    };
    this.peer.handle(method, checked, { neverBusy });
  }

  has(capability: Capability): boolean {
    return this.#capabilities.has(capability);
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

  /** Counts `bytes` as this guest's waiting input until `send` has settled. Past the limit it throws `busy`. */
  admitInput<Result>(bytes: Uint8Array, send: (bytes: Uint8Array) => Promise<Result>): Promise<Result> {
    const { length } = bytes;
    if (this.#inputBytes + length > MAX_GUEST_INPUT_BYTES) {
      const limit = `at most ${MAX_GUEST_INPUT_BYTES} bytes`;
      throw new RpcError("busy", `Too much input is waiting for this guest's programs: ${limit}`);
    }
    const sent = send(bytes);
    const release = (): number => (this.#inputBytes -= length);
    this.#inputBytes += length;
    sent.then(release, release);
    return sent;
  }

  revoke(capability: Capability): void {
    this.#capabilities.delete(capability);
    this.#scopes.get(capability)?.abort(new RpcError("closed", `The capability ${capability} was revoked`));
    this.revocations.emit(capability);
  }
}
