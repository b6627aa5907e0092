import type { Provider } from "@pstdio/contract";
import { type Checks, listChecks } from "../check.ts";
import { Device } from "./device.ts";
import { lifetimeChecks } from "./lifetime-checks.ts";
import { pipeChecks } from "./pipe-checks.ts";
import { programChecks } from "./program-checks.ts";
import type { ProviderRig } from "./rig.ts";
import { streamChecks } from "./stream-checks.ts";

/**
 * The promises of a `Provider`, as checks for any test runner. They use real timers.
 *
 * @example
 * for (const { name, run } of providerChecks({ setUp: () => ({ provider: ptyProvider() }) })) test(name, run);
 */
export function providerChecks<Fixture extends { provider: Provider }>(rig: ProviderRig<Fixture>): Checks {
  const { lacks = [] } = rig;
  return listChecks([...streamChecks, ...lifetimeChecks, ...programChecks, ...pipeChecks], {
    timeoutMs: rig.timeoutMs,
    whyNot(need) {
      if (need === "shell") return rig.farEnd && "the rig has a far end instead of a shell";
      if (need === "unplug") return rig.unplug ? undefined : "the rig has no unplug";
      if (need === "fixed size") return lacks.includes("resize") ? undefined : "the device has a size";
      return lacks.includes(need) ? `the device lacks "${need}"` : undefined;
    },
    async setUp(trial) {
      const fixture = await trial.within("the rig's setUp", rig.setUp());
      trial.defer("the rig's tearDown", () => rig.tearDown?.(fixture));
      const { provider } = fixture;
      if (!rig.farEnd && !provider.capabilities.includes("programs")) {
        throw new Error('a provider without the "programs" capability needs a rig with farEnd');
      }
      return new Device(
        { provider, farEnd: rig.farEnd?.bind(rig, fixture), unplug: () => rig.unplug?.(fixture) },
        trial,
      );
    },
  });
}
