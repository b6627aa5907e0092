import type { OpenRequest, ParamsOf, Provider } from "@pstdio/contract";
import { ignorable, untilAny } from "@pstdio/plumbing/async";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { DEFAULT_SIZE } from "@pstdio/terminal-rules/session";
import type { Approvals } from "../../approvals/approvals.ts";
import type { Clock } from "../../clock.ts";
import type { Keeper } from "../../keeper/keeper-link.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Size } from "../../session/fan-out.ts";
import type { Sessions } from "../../session/sessions.ts";
import { shellName } from "../../shells/injection.ts";
import { userShell } from "../../shells/user-shell.ts";
import { approveOrRecord } from "../../timeline/exec-records.ts";
import type { Gate } from "../gate.ts";
import { closeDeviceShellsOnLoss, deviceForShell } from "./device-shells.ts";
import type { GuestSessions } from "./session-methods.ts";
import type { TemporaryShells } from "./temporary-shells.ts";
import type { Started, UnaskedShells } from "./unasked-shells.ts";

export interface StartParts {
  registry: Registry;
  approvals: Approvals;
  keeper: Keeper | undefined;
  sessions: Sessions;
  clock: Clock;
  unaskedShells: UnaskedShells;
}

/** `isShell` marks a request that came as `spawnShell`. */
type Params = ParamsOf<"terminal.spawn"> & { isShell?: true };
type ShellParams = ParamsOf<"terminal.spawnShell">;

/** Serves `terminal.spawn` and `terminal.spawnShell`: the approval, and then the start, here or in a keeper. */
export function serveStarts(
  gate: Gate,
  host: StartParts,
  { keeper: link, far }: GuestSessions,
  temporary: TemporaryShells,
): void {
  const { appId, headless, terminalCommandPrefixes = [] } = gate.grant;

  /** Which process is to run a program: this host, the keeper on this machine, or the keeper on the device. */
  function holderOf(provider: Provider, { temporary, isShell }: Partial<Params>): "host" | "device" | Keeper {
    const isBackground = gate.has("background");
    if (provider.keeper && (isBackground || temporary)) return "device";
    if (!isBackground || (temporary && isShell)) return "host";
    if (host.keeper?.serves(provider)) return host.keeper;
    const lack = host.keeper ? "this guest's device is another" : "this host has no stateDir";
    const needs = "a stateDir and the local PTY, or else a device with a keeper";
    throw new RpcError("unavailable", `The background capability needs ${needs}, and ${lack}`);
  }

  /** Gives the guest's device. If nothing could start there, it throws before the user is asked for approval. */
  function usableDevice(params: Partial<Params>): Provider {
    const provider = gate.device("programs");
    host.registry.checkQuota(appId, holderOf(provider, params) === "host" ? sizeOf(params) : undefined);
    return provider;
  }

  async function startApproved(
    provider: Provider,
    params: Params,
    shownAs: string,
    signal: AbortSignal,
  ): Promise<Started | null> {
    const verdict = await approveOrRecord(
      host,
      gate,
      { provider, ...commandOf({ ...params, program: shownAs }) },
      signal,
    );
    if (verdict === "denied") return null;
    const { approved, ...request } = params;
    const wasAsked = host.approvals.trustsEveryCommand ? approved : verdict === "approved";
    return start(provider, { ...request, ...(wasAsked && { approved: true }) }, signal);
  }

  async function startHere(
    provider: Provider,
    command: Partial<OpenRequest>,
    params: ShellParams & Pick<Params, "approved">,
    signal: AbortSignal,
  ): Promise<Started | null> {
    const { busyWhen, profile, name, inMemory } = params;
    const request = { ...command, ...sizeOf(params) };
    const starter = params.temporary ? gate.peer.signal : undefined;
    const { session } = await host.registry.spawn(
      {
        appId,
        provider,
        request,
        busyWhen,
        profile,
        name,
        starter,
        inMemory,
        approvedFor: params.approved ? gate.actor() : undefined,
      },
      signal,
    );
    temporary.note(session.id);
    return { id: session.id };
  }

  async function start(provider: Provider, params: Params, signal: AbortSignal): Promise<Started | null> {
    const keeper = holderOf(provider, params);
    if (keeper === "host") return startHere(provider, commandOf(params), params, signal);
    const { isShell, ...request } = params;
    if (keeper === "device") return startFar(request, signal);
    const completed = keeper.complete(request, provider);
    const peer = await link.connect({ start: true });
    if (!peer) throw new RpcError("failed", "The keeper of background sessions did not start");
    const discard = (late: Started | null): unknown => late && ignorable(peer.call("terminal.kill", late));
    const started = await link.forward(peer, "terminal.spawn", completed, { signal, discard });
    // No folder appears in the store for such a session, so nothing else tells the watched lists of it.
    if (started && params.inMemory) host.registry.changes.emit(started.id);
    return started && { ...started, keeper };
  }

  /** The request goes as the guest gave it. This host's own folder and variables mean nothing there. */
  async function startFar(request: ParamsOf<"terminal.spawn">, signal: AbortSignal): Promise<Started | null> {
    // After this, the guest still has the device for which the command was approved.
    signal.throwIfAborted();
    const device = far();
    const started = await device?.spawn(request, signal);
    if (!device || !started) return null;
    if (request.temporary) temporary.noteKept(device.keeper, started.id);
    return { ...started, keeper: device.keeper };
  }

  gate.serve("terminal.spawn", (params, context) => {
    const provider = usableDevice(params);
    return untilAny([gate.scope("terminal"), context.signal], (signal) =>
      startApproved(provider, params, params.program, signal),
    ).then(idOf);
  });

  function startDeviceShell(options: ShellParams, cancelled: AbortSignal): Promise<Started | null> {
    const provider = deviceForShell(gate, options);
    holderOf(provider, { ...options, isShell: true });
    return untilAny([gate.scope("terminal"), gate.scope("system.console"), cancelled], (signal) =>
      startHere(provider, {}, options, signal),
    );
  }

  function startUserShell(options: ShellParams, cancelled: AbortSignal): Promise<Started | null> {
    const provider = usableDevice({ ...options, isShell: true });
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
      const args = options.args ?? provider.userShellArgs?.slice();
      const params: Params = { ...options, program, args, isShell: true };
      // An app that has declared `bash` need not know where it is installed.
      const isDeclaredByName = terminalCommandPrefixes.includes(shellName(program));
      if (!needsNoApproval)
        return startApproved(provider, params, isDeclaredByName ? shellName(program) : program, signal);
      const started = await start(provider, params, signal);
      if (started) host.unaskedShells.add(appId, started);
      return started;
    });
  }

  gate.serve("terminal.spawnShell", (options, { signal }) => {
    const { provider } = gate.binding;
    const lacksPrograms = (): boolean =>
      provider === gate.binding.provider && !provider?.capabilities.includes("programs");
    if (lacksPrograms()) return startDeviceShell(options, signal).then(idOf);
    return startUserShell(options, signal).then(idOf, (error) => {
      // An adapter is assumed to run programs until it has described itself.
      if (isRpcError(error, "unavailable") && lacksPrograms()) return startDeviceShell(options, signal).then(idOf);
      throw error;
    });
  });
  closeDeviceShellsOnLoss(gate, host.registry);
  gate.revocations.add((capability) => void (capability === "terminal.session" && host.unaskedShells.end(appId)));
}

const idOf = (started: Started | null): { id: string } | null => started && { id: started.id };

function sizeOf({ cols = DEFAULT_SIZE.cols, rows = DEFAULT_SIZE.rows }: Partial<Params>): Size {
  return { cols, rows };
}

function commandOf({ program, args = [], cwd, env }: Params): { command: string[]; cwd?: string; env?: Params["env"] } {
  return { command: [program, ...args], ...(cwd && { cwd }), ...(env && { env }) };
}
