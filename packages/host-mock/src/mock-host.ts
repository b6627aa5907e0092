import { APP_HISTORY_BYTES, HISTORY_BYTES } from "@pstdio/contract";
import type { Approver, Host, HostOptions } from "@pstdio/host";
import { assembleHost, type Clock, type HostSeams, memoryAllowed, memoryStore } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { RpcError } from "@pstdio/rpc";
import { ManualClock } from "./manual-clock.ts";
import { holdPrompts, type MockPrompts } from "./prompts.ts";
import { createMockProvider, type MockControls, type MockProviderOptions } from "./provider.ts";
import { mockShell } from "./shell/shell.ts";

/** Longer than every wait in a shutdown together. */
const SHUTDOWN_MS = 60_000;

/** The options of `createMockHost`. Those of `createHost` work too. */
export interface MockHostOptions extends Omit<HostOptions, "provider" | "approver"> {
  /**
   * Answers approval prompts. By default they are held for the test, which gets them from `nextPrompt`. With `null`,
   * the host has no approver.
   */
  approver?: Approver | null;
  /**
   * With `"manual"`, timeouts fall due only in `advance`, including the `timeoutMs` of waits. Input and turns still
   * finish by themselves. The default is `"real"`.
   */
  clock?: "manual" | "real";
  /** What the host's own device is like. */
  device?: MockProviderOptions;
  /** With `true`, a request with no command starts a small shell with line editing, for demos and stories. */
  shell?: boolean;
}

/** The real host over a mock device, with the controls that a test needs. */
export interface MockHost extends Host, MockControls, MockPrompts {
  /** Moves the clock on, and fires the host's timeouts as they fall due. It needs `clock: "manual"`. */
  advance(ms: number): Promise<void>;
  /** Quits the host and starts another. Guests must connect again; history and background sessions carry on. */
  restart(): Promise<void>;
}

/**
 * Creates a host for tests and stories. It is the real host with a mock device, and has no native code, so it runs in
 * Node, happy-dom, a page or a Worker. A program that you have not scripted runs silently.
 */
export function createMockHost({ clock: kind, device, shell, approver, ...options }: MockHostOptions = {}): MockHost {
  const provider = createMockProvider(device);
  const { channels, files, program, stillOpen, failNext, holdNext } = provider;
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
    // Advance a manual clock too, or a program that ignores signals would keep the disposal waiting for ever.
    await Promise.all([host.dispose(), clock?.advance(SHUTDOWN_MS)]);
  };
  return {
    ...host,
    ...prompts,
    dispose,
    [Symbol.asyncDispose]: dispose,
    ...{ channels, files, program, stillOpen, failNext, holdNext },
    async advance(ms) {
      if (!clock) throw new RpcError("unavailable", 'advance needs createMockHost({ clock: "manual" })');
      await clock.advance(ms);
    },
  };
}

/** A host that can be restarted. As on a real machine, its store, its allowed words and its keeper outlast it. */
function restartableHost(options: HostOptions, clock: Clock | undefined): Host & { restart(): Promise<void> } {
  const store = memoryStore({ historyBytes: HISTORY_BYTES, appHistoryBytes: APP_HISTORY_BYTES, ...options.limits });
  const shared: HostSeams = { clock, screens: inlineScreens, allowed: memoryAllowed(), createStore: () => store };
  const keeper = assembleHost(options, { ...shared, trustsEveryCommand: true });
  const start = (): Host =>
    assembleHost(options, {
      ...shared,
      keeper: {
        serves: (provider) => provider === options.provider,
        complete: (params) => params,
        detain: async () => {},
        connect: async (grant) => keeper.connect(grant).peer,
      },
    });

  let host = start();
  const dispose = async (): Promise<void> => void (await Promise.all([host.dispose(), keeper.dispose()]));
  return {
    accept: (transport, grant) => host.accept(transport, grant),
    connect: (grant) => host.connect(grant),
    invoke: (run) => host.invoke(run),
    activity: () => host.activity(),
    allowed: host.allowed,
    logger: host.logger,
    async restart() {
      await host.dispose();
      host = start();
    },
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}
