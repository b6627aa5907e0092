import { MAX_BRIDGE_SESSIONS } from "@pstdio/contract";
import { type Checks, listChecks } from "../check.ts";
import { consoleOwnershipChecks } from "./console-ownership-checks.ts";
import { consoleStreamChecks } from "./console-stream-checks.ts";
import type { HostAbility, HostRig } from "./rig.ts";
import { sessionChecks } from "./session-checks.ts";
import { type HostCheck, Stage } from "./stage.ts";

const ofApi = (api: HostAbility, checks: HostCheck[]): HostCheck[] =>
  checks.map(({ name, needs = [], test }) => ({ name: `${api}: ${name}`, needs: [api, ...needs], test }));

/**
 * The promises that a host makes to its guests about consoles and `terminal.session`, as checks for any test runner.
 * They use real timers.
 *
 * @example
 * for (const { name, run } of hostChecks({ setUp: (provider) => createHost({ provider }) })) test(name, run);
 */
export function hostChecks(rig: HostRig): Checks {
  const definitions = [
    ...ofApi("console", [...consoleStreamChecks, ...consoleOwnershipChecks]),
    ...ofApi("terminal.session", sessionChecks(rig.sessionQuota ?? MAX_BRIDGE_SESSIONS)),
  ];
  return listChecks(definitions, {
    timeoutMs: rig.timeoutMs,
    whyNot: (need) => (rig.lacks?.includes(need) ? `the rig lacks "${need}"` : undefined),
    setUp: (trial) => Stage.start(rig, trial),
  });
}
