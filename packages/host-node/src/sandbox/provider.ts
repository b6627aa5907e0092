import type { Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { type SandboxProviderOptions, settingsFrom } from "./options.ts";
import { Sandbox } from "./sandbox.ts";

/** A provider for one sandbox on this machine. */
export interface SandboxProvider extends Provider, AsyncDisposable {
  /** The device's name: `sandbox://` or `sandbox+network://`, and then the real path of `root`. */
  readonly id: string;
  /**
   * Kills every process in the sandbox, and resolves when they have gone. From then on every open rejects with
   * `closed`. Sessions that are still open fail, so dispose of the host first.
   */
  dispose(): Promise<void>;
}

/**
 * Runs shells and programs in a sandbox, which needs Linux and bubblewrap. They can write only to `root` and to a
 * private home and `/tmp`. They cannot see the user's home, a host's state folder, its variables or its processes. All
 * sessions share one sandbox, which starts at the first open and again after it has died. With no session open, it does
 * not keep Node running.
 *
 * It throws `invalid` for a `root` or `readOnly` that is missing or would give too much away. An open rejects with
 * `unavailable` where no sandbox can be made. Nothing ever runs unconfined.
 */
export function sandboxProvider(options: SandboxProviderOptions): SandboxProvider {
  const settings = settingsFrom(options);
  let current: Sandbox | undefined;
  let isDisposed = false;

  const dispose = async (): Promise<void> => {
    isDisposed = true;
    await current?.end("the sandbox was disposed");
  };

  return {
    id: `sandbox${settings.network ? "+network" : ""}://${settings.root.real}`,
    capabilities: ["terminal", "programs"],
    pipes: ["stdin", "stderr"],
    dispose,
    [Symbol.asyncDispose]: dispose,
    async open(request, output, signal) {
      // No program of the last sandbox may still be changing `root` while the next one is planned.
      if (current?.isOver) await current.gone;
      if (isDisposed) throw new RpcError("closed", "The sandbox provider was disposed");
      signal.throwIfAborted();
      if (!current || current.isOver) current = new Sandbox(settings);
      return current.open(request, output, signal);
    },
  };
}
