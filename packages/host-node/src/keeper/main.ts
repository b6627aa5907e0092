// This is the keeper's entry point. A host starts it, with stderr going to the keeper's log.
import { writeSync } from "node:fs";
import type { Logger } from "@pstdio/host";
import { pause } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { assembleNodeHost } from "../node-host.ts";
import { localProvider } from "../pty/provider.ts";
import { fileStore } from "../state/store.ts";
import { startAsCaller } from "./caller-settings.ts";
import { KeeperFolder } from "./folder.ts";
import { IdleTimeout } from "./idle-timeout.ts";
import { ALREADY_RUNNING, type KeeperSettings } from "./launch.ts";
import { type Admit, listen } from "./listener.ts";
import { sparingDescriptors } from "./spare-descriptors.ts";
import { followingPath, Tenancy } from "./tenancy.ts";

/** The keeper checks this often whether it is still needed, and whether hosts can still reach it. */
const CHECK_MS = 250;
/** A keeper can run for months, so its log is capped. The first failures usually explain the rest. */
const MAX_LOG_LINES = 1000;

let logged = 0;
function log(message: string): void {
  try {
    if (logged++ < MAX_LOG_LINES) writeSync(2, `${new Date().toISOString()} ${message}\n`);
  } catch {
    // A full disk must not end the sessions.
  }
}

async function keep(settings: KeeperSettings): Promise<number> {
  const stateDir = followingPath(settings.stateDir);
  // `stateDir` may go through this process's descriptors, so log the path that a person can open.
  const report = (line: string): void => log(line.replaceAll(`${stateDir}/`, `${settings.stateDir}/`));
  const logger: Logger = { info() {}, warn: report, error: report };
  const folder = new KeeperFolder(stateDir);
  // The lock is held until the process ends.
  const tenancy = new Tenancy(stateDir, folder);
  if (!tenancy.take()) return ALREADY_RUNNING;

  const host = assembleNodeHost(
    { ...settings, logger, provider: sparingDescriptors(localProvider({ allow: [] }, startAsCaller)) },
    { trustsEveryCommand: true, keeper: undefined, createStore: (caps) => fileStore(stateDir, { caps, logger }) },
  );
  const idleTimeout = new IdleTimeout();
  const admit: Admit = (transport, grant, willSpawn) =>
    void host.accept(idleTimeout.watch(transport, willSpawn), grant);
  let listener = await listen(folder, admit);

  let isToldToEnd = false;
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(signal, () => {
      isToldToEnd = true;
    });
  }
  while (!isToldToEnd) {
    const hasHistoryInMemory = await host.hasHistoryInMemory();
    if (idleTimeout.isOver(host.isIdle(), hasHistoryInMemory)) break;
    try {
      const claim = tenancy.check();
      // No host could list or kill the programs any more, so end them.
      if (claim === "lost") break;
      if (claim === "held" && !listener.isReachable()) {
        listener.close();
        listener = await listen(folder, admit);
      }
    } catch (error) {
      report(`Cannot listen again: ${messageOf(error)}`);
    }
    await pause(CHECK_MS);
  }
  try {
    if (tenancy.isHeld) listener.close();
  } finally {
    await host.dispose();
  }
  return 0;
}

const [, , argument] = process.argv;
if (argument === undefined) throw new Error("The keeper is started by a host, not by hand: see docs/sessions.md");
keep(JSON.parse(argument)).then(process.exit, (error) => {
  console.error(error);
  process.exit(1);
});
