import { once } from "node:events";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Grant, type HostMethod, KEEPER_TIMEOUT_MS, SILENCE_TIMEOUT_MS } from "@pstdio/contract";
import { hostMethods, type MethodDeclaration } from "@pstdio/contract/schemas";
import type { HostLimits, Logger } from "@pstdio/host";
import type { Keeper } from "@pstdio/host/internal";
import { pause } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, type Peer, RpcError } from "@pstdio/rpc";
import { currentPlatform } from "../platform/current.ts";
import { planSurroundings } from "../pty/launch.ts";
import { inheritanceOf } from "../pty/provider.ts";
import { builtScript, scriptPath } from "../scripts.ts";
import { isLocked, tryLock } from "../state/lock.ts";
import { buildName } from "./build-name.ts";
import { withCallerSettings } from "./caller-settings.ts";
import { type Caller, dial } from "./dial.ts";
import { type Address, KeeperFolder } from "./folder.ts";
import { EXPECT_SPAWN } from "./idle-timeout.ts";
import { ALREADY_RUNNING, causeOfExit, launch } from "./launch.ts";

/**
 * How to start the keeper, which is the detached process that holds background sessions. The defaults suit a host that
 * runs from `node_modules`.
 */
export interface KeeperOptions {
  /** Your bundle of `@pstdio/host-node/keeper`, as a path or a `file:` URL. */
  script?: string | URL;
  /**
   * The path of the Node or Electron binary that runs the script. The default is this process's own. Set it if the host
   * is a single executable, or an Electron app whose `runAsNode` fuse is off.
   */
  execPath?: string;
}

interface KeeperParts extends KeeperOptions {
  stateDir: string;
  limits: Partial<HostLimits> | undefined;
  screenWorker: string | undefined;
  logger: Logger | undefined;
}

/** A host checks this often whether the keeper is listening yet. */
const RETRY_MS = 20;

function listens(method: string, params: unknown): boolean {
  const declared: MethodDeclaration | undefined = hostMethods[method as HostMethod];
  return declared?.listens?.(params) === true;
}

/** Lets a host find, start and connect to the keeper of `stateDir`. */
export function localKeeper({ stateDir, limits, screenWorker, logger, script, execPath }: KeeperParts): Keeper {
  const folder = new KeeperFolder(resolve(stateDir));
  const settings = { stateDir: resolve(stateDir), limits, screenWorker };
  const ownScript = script === undefined ? undefined : scriptPath(script, "keeper.script");
  const binary = execPath === undefined ? process.execPath : scriptPath(execPath, "keeper.execPath");

  /** Gives a function that logs a problem once for each keeper. */
  function warning(problem: string): (address: Address) => void {
    let reported: string | undefined;
    return ({ pid, secret }) => {
      if (reported !== secret) logger?.warn(`The keeper (process ${pid}) ${problem}`);
      reported = secret;
    };
  }
  const onDeath = warning(`died, and its background sessions with it; its log is in ${folder.path}`);
  const onOtherVersion = warning("is of another version of pstdio. It exits when its last session has ended.");
  function onBuild(build: unknown, address: Address): void {
    if (build !== buildName()) onOtherVersion(address);
  }
  const reach = (caller: Caller, willSpawn: boolean): Promise<Peer | undefined> =>
    dial(folder, { ...caller, willSpawn, onDeath, onBuild, listens });

  const isRunning = (): boolean => existsSync(folder.lock) && isLocked(folder.lock);

  /**
   * Resolves to `undefined` if no keeper holds the lock. A keeper that holds it but is not listening is probably
   * starting or exiting, so this tries again for a while.
   */
  async function dialIfRunning(caller: Caller): Promise<Peer | undefined> {
    for (const deadline = performance.now() + SILENCE_TIMEOUT_MS; performance.now() < deadline; await pause(RETRY_MS)) {
      const peer = await reach(caller, false);
      if (peer || !isRunning()) return peer;
    }
    throw new Error(`it is running, but takes no connections (see ${folder.log})`);
  }

  /**
   * Starts a keeper and connects to it. Resolves to `undefined` if another keeper, which is starting or exiting, has
   * the lock.
   */
  async function startOne(grant: Grant, deadline: number): Promise<Peer | undefined> {
    if (isRunning()) return undefined;
    const stale = folder.read();
    if (stale) onDeath(stale);
    const file = ownScript ?? builtScript("keeper.js");
    if (!existsSync(file))
      throw new Error(`Cannot find module ${file}. Bundle @pstdio/host-node/keeper, and pass it as keeper.script`);
    const child = launch(folder, { execPath: binary, script: file, settings });
    await once(child, "spawn");
    while (performance.now() < deadline) {
      await pause(RETRY_MS);
      // Connect even if the caller has left, because a new keeper waits a long time for its first connection.
      const peer = await reach({ grant }, true);
      if (peer || child.exitCode === ALREADY_RUNNING) return peer;
      if (child.exitCode !== null || child.signalCode !== null) throw new Error(causeOfExit(folder, child));
    }
    // Kill the keeper only if it never listened. Otherwise it may hold another host's sessions by now.
    if (folder.read()?.pid !== child.pid) child.kill("SIGKILL");
    return undefined;
  }

  async function dialOrStart(caller: Caller): Promise<Peer> {
    const deadline = performance.now() + KEEPER_TIMEOUT_MS;
    folder.create();
    while (performance.now() < deadline) {
      const lock = tryLock(folder.startLock);
      try {
        const peer = (await reach(caller, true)) ?? (lock && (await startOne(caller.grant, deadline)));
        if (peer) return peer;
      } finally {
        lock?.release();
      }
      await pause(RETRY_MS);
    }
    throw new Error(`none was listening after ${KEEPER_TIMEOUT_MS / 1000} s (see ${folder.log})`);
  }

  return {
    serves: (provider) => inheritanceOf(provider) !== undefined,
    complete(params, provider) {
      const request = { cwd: params.cwd ?? undefined, env: params.env };
      const { cwd, search } = planSurroundings(request, inheritanceOf(provider) ?? { allow: [] }, currentPlatform());
      // The keeper searches the PATH exactly as given, so give it the one that this host would search.
      return { ...params, cwd, env: withCallerSettings(search) };
    },
    async detain(peer) {
      peer.notify(EXPECT_SPAWN);
      // Messages arrive in order, so any answer shows that the keeper got the notification before it could exit.
      await peer.call("terminal.live", {}).catch((error) => {
        if (!peer.signal.aborted) throw error;
      });
    },
    async connect(grant, { start, signal }) {
      try {
        return await (start ? dialOrStart({ grant, signal }) : dialIfRunning({ grant, signal }));
      } catch (error) {
        if (isRpcError(error)) throw error;
        throw new RpcError("unavailable", `Cannot ${start ? "start" : "reach"} the keeper: ${messageOf(error)}`);
      }
    },
  };
}
