import type { Host, HostOptions } from "@pstdio/host";
import { assembleHost } from "@pstdio/host/internal";
import { RpcError } from "@pstdio/rpc";
import { ManualClock } from "./manual-clock.ts";
import { createMockProvider, type MockControls, type MockProviderOptions } from "./provider.ts";
import { mockShell } from "./shell/index.ts";

/** Longer than every wait in a shutdown together. */
const SHUTDOWN_MS = 60_000;

export interface MockHostOptions extends Omit<HostOptions, "provider"> {
  /** With `"manual"`, the host's time passes only in `advance`. */
  clock?: "manual" | "real";
  /** What the host's own device is like. */
  device?: MockProviderOptions;
  /** A request with no command starts a small shell with line editing, for demos and stories. */
  shell?: boolean;
}

/** The real host over a synthetic device, with a test's controls. */
export interface MockHost extends Host, MockControls {
  /** Moves the manual clock on, firing the host's timeouts as they fall due. */
  advance(ms: number): Promise<void>;
}

/** A host for tests and stories. It has no native code, so it runs in Node, a page or a Worker. */
export function createMockHost({ clock: kind, device, shell, ...options }: MockHostOptions = {}): MockHost {
  const provider = createMockProvider(device);
  const { channels, program, stillOpen, failNext, holdNext } = provider;
  if (shell) program("shell", mockShell);
  const clock = kind === "manual" ? new ManualClock() : undefined;
  const host = assembleHost({ ...options, provider }, { clock });
  const dispose = async (): Promise<void> => {
    // A program that ignores signals must not make the end of a test wait for a clock that nobody turns.
    await Promise.all([host.dispose(), clock?.advance(SHUTDOWN_MS)]);
  };
  return {
    ...host,
    dispose,
    [Symbol.asyncDispose]: dispose,
    ...{ channels, program, stillOpen, failNext, holdNext },
    async advance(ms) {
      if (!clock) throw new RpcError("unavailable", 'advance needs createMockHost({ clock: "manual" })');
      await clock.advance(ms);
    },
  };
}
