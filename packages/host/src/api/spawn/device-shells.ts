import type { ParamsOf, Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { isDeviceStream } from "../../history/store.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Gate } from "../gate.ts";

// On a device that runs no programs, `spawnShell` drives the device's own stream. That stream is what a console gives,
// so it needs no approval, and it needs `system.console` beside `terminal`.

/** Gives the device whose own stream `spawnShell` is to open, or throws the reason why it cannot. */
export function deviceForShell(gate: Gate, { args = [], cwd, env = {} }: ParamsOf<"terminal.spawnShell">): Provider {
  const provider = gate.device("terminal");
  gate.require("system.console");
  if (args.length > 0 || cwd || Object.keys(env).length > 0) {
    throw new RpcError("unavailable", "The device runs no programs, so its shell takes no args, cwd or env");
  }
  return provider;
}

/** Throws `denied` if the session is a device's own stream and the guest may not use one. An operator may use any. */
export function requireConsoleFor(gate: Gate, session: { command: string }): void {
  if (isDeviceStream(session) && !gate.has("operator")) gate.require("system.console");
}

/** Closes the app's device streams when this guest loses either capability, or when their device stops offering them. */
export function closeDeviceShellsOnLoss(gate: Gate, registry: Registry): void {
  const holdsBoth = (): boolean => gate.has("terminal") && gate.has("system.console");
  const close = (isLost: (provider: Provider | undefined) => boolean): void => {
    for (const driven of registry.live()) {
      if (isDeviceStream(driven) && driven.appId === gate.grant.appId && isLost(driven.provider))
        driven.session.close();
    }
  };
  if (!holdsBoth()) return;
  const stopWatching = gate.revocations.add(() => {
    if (holdsBoth()) return;
    stopWatching();
    close(() => true);
  });
  gate.binding.changes.add(() => close((provider) => !provider?.capabilities.includes("terminal")));
}
