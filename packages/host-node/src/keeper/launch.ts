import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync, renameSync } from "node:fs";
import { parse } from "node:path";
import type { HostLimits } from "@pstdio/host";
import { withDescriptorsHidden } from "../platform/descriptors.ts";
import type { KeeperFolder } from "./folder.ts";

/** The keeper's one argument, as JSON. Anyone can read a process's arguments, so nothing here is secret. */
export interface KeeperSettings {
  stateDir: string;
  limits: Partial<HostLimits> | undefined;
  screenWorker: string | undefined;
}

export interface KeeperCommand {
  execPath: string;
  script: string;
  settings: KeeperSettings;
}

/** The exit code of a keeper that found another holding the lock. */
export const ALREADY_RUNNING = 75;

const MAX_CAUSE_CHARS = 500;

/** Starts a keeper that shares nothing with this process: no session, variable, folder or descriptor. */
export function launch(folder: KeeperFolder, { execPath, script, settings }: KeeperCommand): ChildProcess {
  // What a keeper said as it died is wanted just when the next one starts.
  if (existsSync(folder.log)) renameSync(folder.log, `${folder.log}.previous`);
  const log = openSync(folder.log, "w", 0o600);
  try {
    const child = withDescriptorsHidden(() =>
      spawn(execPath, [script, JSON.stringify(settings)], {
        cwd: parse(process.execPath).root,
        // Node ignores this, and it makes Electron's binary a Node.
        env: { ELECTRON_RUN_AS_NODE: "1" },
        stdio: ["ignore", "ignore", log],
        detached: true,
        windowsHide: true,
      }),
    );
    child.unref();
    return child;
  } finally {
    closeSync(log);
  }
}

/** Why a keeper ended before it served anyone. */
export function causeOfExit(folder: KeeperFolder, { exitCode, signalCode }: ChildProcess): string {
  const log = readFileSync(folder.log, "utf8").trim();
  const said = (/^\w*Error\b.*/m.exec(log)?.[0] ?? log).slice(0, MAX_CAUSE_CHARS);
  return `${said || `it ended with ${signalCode ?? `code ${exitCode}`}`} (see ${folder.log})`;
}
