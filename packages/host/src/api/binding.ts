import type { Provider } from "@pstdio/contract";
import { Handlers } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";

type State =
  | { kind: "local" | "connected"; provider: Provider; id: string }
  | { kind: "review-required"; provider: Provider }
  | { kind: "disconnected" };

/** Which device the host has pointed a guest at, and whether the guest's window is visible. */
export class Binding {
  readonly changes = new Handlers<[]>();
  #state: State;
  #visible = true;
  #current = new AbortController();
  #stopWatching: (() => void) | undefined;

  constructor(provider: Provider) {
    this.#state = { kind: "local", provider, id: randomId() };
    this.#watchDevice();
  }

  get connection(): State["kind"] {
    return this.#state.kind;
  }

  get id(): string | null {
    return "id" in this.#state ? this.#state.id : null;
  }

  get provider(): Provider | undefined {
    return "id" in this.#state ? this.#state.provider : undefined;
  }

  /** Fires when the present binding goes. */
  get signal(): AbortSignal {
    return this.#current.signal;
  }

  get visible(): boolean {
    return this.#visible;
  }

  setVisible(visible: boolean): void {
    if (visible === this.#visible) return;
    this.#visible = visible;
    this.changes.emit();
  }

  bind(provider: Provider, review: boolean): void {
    this.#change(review ? { kind: "review-required", provider } : { kind: "connected", provider, id: randomId() });
  }

  accept(): void {
    if (this.#state.kind === "review-required") this.bind(this.#state.provider, false);
  }

  disconnect(): void {
    if (this.#state.kind !== "disconnected") this.#change({ kind: "disconnected" });
  }

  /** Stops watching the device's capabilities. Call it when the guest has gone for good. */
  release(): void {
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }

  #watchDevice(): void {
    this.release();
    this.#stopWatching = this.provider?.onCapabilitiesChange?.(() => void this.changes.emit());
  }

  #change(state: State): void {
    const previous = this.#current;
    this.#state = state;
    this.#current = new AbortController();
    this.#watchDevice();
    previous.abort(new RpcError("closed", "The guest is no longer bound to that device"));
    this.changes.emit();
  }
}
