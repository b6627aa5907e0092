// The keeper's process. A host starts it, with its log as stderr.
import { writeSync } from "node:fs";
import type { Logger } from "@pstdio/host";
import { pause } from "@pstdio/rpc/internal/async";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { assembleNodeHost } from "../node-host.ts";
import { ptyProvider } from "../pty/provider.ts";
import { fileStore } from "../state/store.ts";
import { KeeperFolder } from "./folder.ts";
import { IdleTimeout } from "./idle-timeout.ts";
import { ALREADY_RUNNING, type KeeperSettings } from "./launch.ts";
import { type Admit, listen } from "./listener.ts";
import { sparingDescriptors } from "./spare-descriptors.ts";
import { followingPath, Tenancy } from "./tenancy.ts";

/** How often the keeper looks whether it is still needed, and can still be reached. */
const LOOK_MS = 250;
/** The first failures explain the rest, and a keeper can run for months. */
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
  // A reader of the log could not open a path through this process's descriptors.
  const report = (line: string): void => log(line.replaceAll(`${stateDir}/`, `${settings.stateDir}/`));
  const logger: Logger = { info() {}, warn: report, error: report };
  const folder = new KeeperFolder(stateDir);
  // The lock is never released: the process's end does that.
  const tenancy = new Tenancy(stateDir, folder);
  if (!tenancy.take()) return ALREADY_RUNNING;

  const host = assembleNodeHost(
    { ...settings, logger, provider: sparingDescriptors(ptyProvider()) },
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
  while (!isToldToEnd && !idleTimeout.isOver(host.isIdle())) {
    try {
      const claim = tenancy.check();
      // Programs that nobody could list or kill must not run on.
      if (claim === "lost") break;
      if (claim === "held" && !listener.isReachable()) {
        listener.close();
        listener = await listen(folder, admit);
      }
    } catch (error) {
      report(`Cannot listen again: ${messageOf(error)}`);
    }
    await pause(LOOK_MS);
  }
  try {
    if (tenancy.isHeld) listener.close();
  } finally {
    await host.dispose();
  }
  return 0;
}

const [, , argument] = process.argv;
if (argument === undefined) throw new Error("The keeper is started by a host, not by hand: see docs/background.md");
keep(JSON.parse(argument)).then(process.exit, (error) => {
  console.error(error);
  process.exit(1);
});
