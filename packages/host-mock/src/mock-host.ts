import type { Approver, Host, HostOptions } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";
import { restartableHost } from "./hosts.ts";
import { ManualClock } from "./manual-clock.ts";
import { holdPrompts, type MockPrompts } from "./prompts.ts";
import { createMockProvider, type MockControls, type MockProviderOptions } from "./provider.ts";
import { mockShell } from "./shell/index.ts";

/** Longer than every wait in a shutdown together. */
const SHUTDOWN_MS = 60_000;

export interface MockHostOptions extends Omit<HostOptions, "provider" | "approver"> {
  /** By default prompts are held for the test to answer. `null` makes a host that has no approver. */
  approver?: Approver | null;
  /** With `"manual"`, the host's time passes only in `advance`. */
  clock?: "manual" | "real";
  /** What the host's own device is like. */
  device?: MockProviderOptions;
  /** A request with no command starts a small shell with line editing, for demos and stories. */
  shell?: boolean;
}

/** The real host over a synthetic device, with a test's controls. */
export interface MockHost extends Host, MockControls, MockPrompts {
  /** Moves the manual clock on, firing the host's timeouts as they fall due. */
  advance(ms: number): Promise<void>;
  /** Quits the host and starts another. Guests must connect again; history and background sessions carry on. */
  restart(): Promise<void>;
}

/** A host for tests and stories. It has no native code, so it runs in Node, a page or a Worker. */
export function createMockHost({ clock: kind, device, shell, approver, ...options }: MockHostOptions = {}): MockHost {
  const provider = createMockProvider(device);
  const { channels, program, stillOpen, failNext, holdNext } = provider;
  if (shell) program("shell", mockShell);
  const clock = kind === "manual" ? new ManualClock() : undefined;
  const life = new AbortController();
  const { approver: hold, ...prompts } = holdPrompts(life.signal);
  const host = restartableHost(
    { ...options, provider, approver: approver === null ? undefined : (approver ?? hold) },
    clock,
  );
  const dispose = async (): Promise<void> => {
    life.abort(new RpcError("closed", "The mock was disposed before a prompt came"));
    // A program that ignores signals must not make the end of a test wait for a clock that nobody turns.
    await Promise.all([host.dispose(), clock?.advance(SHUTDOWN_MS)]);
  };
  return {
    ...host,
    ...prompts,
    dispose,
    [Symbol.asyncDispose]: dispose,
    ...{ channels, program, stillOpen, failNext, holdNext },
    async advance(ms) {
      if (!clock) throw new RpcError("unavailable", 'advance needs createMockHost({ clock: "manual" })');
      await clock.advance(ms);
    },
  };
}
