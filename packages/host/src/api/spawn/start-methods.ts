import type { OpenRequest, ParamsOf, Provider } from "@pstdio/contract";
import { ignorable, untilAny } from "@pstdio/plumbing/async";
import { isRpcError, RpcError } from "@pstdio/rpc";
import type { Approvals } from "../../approvals/approvals.ts";
import type { Keeper, KeeperLink } from "../../keeper/keeper-link.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Size } from "../../session/fan-out.ts";
import type { Sessions } from "../../session/sessions.ts";
import { shellName } from "../../shells/injection.ts";
import { userShell } from "../../shells/user-shell.ts";
import type { Gate } from "../gate.ts";
import { closeDeviceShellsOnLoss, deviceForShell } from "./device-shells.ts";
import type { TemporaryShells } from "./temporary-shells.ts";
import type { UnaskedShells } from "./unasked-shells.ts";

export interface StartParts {
  registry: Registry;
  approvals: Approvals;
  keeper: Keeper | undefined;
  sessions: Sessions;
  unaskedShells: UnaskedShells;
}

type Params = ParamsOf<"terminal.spawn"> & { temporary?: boolean };
type ShellParams = ParamsOf<"terminal.spawnShell">;
type Started = { id: string } | null;

/** Serves `terminal.spawn` and `terminal.spawnShell`: the approval, and then the start, here or in the keeper. */
export function serveStarts(gate: Gate, host: StartParts, link: KeeperLink, temporary: TemporaryShells): void {
  const { appId, headless, terminalCommandPrefixes = [] } = gate.grant;

  function keeperFor(provider: Provider, params: Partial<Params>): Keeper | undefined {
    if (!gate.has("background") || params.temporary) return undefined;
    if (host.keeper?.serves(provider)) return host.keeper;
    const lack = host.keeper ? "this guest's device is another" : "this host has no stateDir";
    throw new RpcError("unavailable", `The background capability needs a stateDir and the local PTY, and ${lack}`);
  }

  /** Gives the guest's device. If nothing could start there, it throws before the user is asked for approval. */
  function usableDevice(params: Partial<Params>): Provider {
    const provider = gate.device("programs");
    host.registry.checkQuota(appId, keeperFor(provider, params) ? undefined : sizeOf(params));
    return provider;
  }

  async function startApproved(
    provider: Provider,
    params: Params,
    shownAs: string,
    signal: AbortSignal,
  ): Promise<Started> {
    const verdict = await host.approvals.approve(
      gate,
      { provider, ...commandOf({ ...params, program: shownAs }) },
      signal,
    );
    return verdict === "denied" ? null : start(provider, params, signal);
  }

  async function startHere(
    provider: Provider,
    command: Partial<OpenRequest>,
    params: ShellParams,
    signal: AbortSignal,
  ): Promise<Started> {
    const { busyWhen, profile, name } = params;
    const request = { ...command, ...sizeOf(params) };
    const starter = params.temporary ? gate.peer.signal : undefined;
    const { session } = await host.registry.spawn(
      { appId, provider, request, busyWhen, profile, name, starter },
      signal,
    );
    temporary.note(session.id);
    return { id: session.id };
  }

  async function start(provider: Provider, params: Params, signal: AbortSignal): Promise<Started> {
    const keeper = keeperFor(provider, params);
    if (!keeper) return startHere(provider, commandOf(params), params, signal);
    const { temporary: _, ...request } = params;
    const completed = keeper.complete(request, provider);
    const peer = await link.connect({ start: true });
    if (!peer) throw new RpcError("failed", "The keeper of background sessions did not start");
    const discard = (late: Started): unknown => late && ignorable(peer.call("terminal.kill", late));
    return link.forward(peer, "terminal.spawn", completed, { signal, discard });
  }

  gate.serve("terminal.spawn", (params, context) => {
    const provider = usableDevice(params);
    return untilAny([gate.scope("terminal"), context.signal], (signal) =>
      startApproved(provider, params, params.program, signal),
    );
  });

  function startDeviceShell(options: ShellParams, cancelled: AbortSignal): Promise<Started> {
    const provider = deviceForShell(gate, options);
    keeperFor(provider, options);
    return untilAny([gate.scope("terminal"), gate.scope("system.console"), cancelled], (signal) =>
      startHere(provider, {}, options, signal),
    );
  }

  function startUserShell(options: ShellParams, cancelled: AbortSignal): Promise<Started> {
    const provider = usableDevice(options);
    // A guest with `terminal.session` can open a shell without asking anyway.
    const needsNoApproval = gate.has("terminal.session") && !headless;
    const owners = [gate.scope("terminal"), cancelled, needsNoApproval ? gate.scope("terminal.session") : undefined];
    return untilAny(owners, async (signal) => {
      const program = await userShell(
        host.sessions,
        provider,
        { cwd: options.cwd ?? undefined, env: options.env },
        signal,
      );
      const params = { ...options, program, args: options.args ?? provider.userShellArgs?.slice() };
      // An app that has declared `bash` need not know where it is installed.
      const isDeclaredByName = terminalCommandPrefixes.includes(shellName(program));
      if (!needsNoApproval)
        return startApproved(provider, params, isDeclaredByName ? shellName(program) : program, signal);
      const started = await start(provider, params, signal);
      if (started) host.unaskedShells.add(appId, started.id);
      return started;
    });
  }

  gate.serve("terminal.spawnShell", (options, { signal }) => {
    const { provider } = gate.binding;
    const lacksPrograms = (): boolean =>
      provider === gate.binding.provider && !provider?.capabilities.includes("programs");
    if (lacksPrograms()) return startDeviceShell(options, signal);
    return startUserShell(options, signal).catch((error) => {
      // An adapter is assumed to run programs until it has described itself.
      if (isRpcError(error, "unavailable") && lacksPrograms()) return startDeviceShell(options, signal);
      throw error;
    });
  });
  closeDeviceShellsOnLoss(gate, host.registry);
  gate.revocations.add((capability) => void (capability === "terminal.session" && host.unaskedShells.end(appId)));
}

function sizeOf({ cols = 80, rows = 24 }: Partial<Params>): Size {
  return { cols, rows };
}

function commandOf({ program, args = [], cwd, env }: Params): { command: string[]; cwd?: string; env?: Params["env"] } {
  return { command: [program, ...args], ...(cwd && { cwd }), ...(env && { env }) };
}
