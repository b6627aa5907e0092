import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { RpcError } from "@pstdio/rpc";

/** Whether a running sandbox's programs could reach a folder. */
type Reach = (folder: string) => boolean;

/**
 * A provider is not told which hosts use it, and it may be wrapped, or bound to a guest later. So every sandbox hides
 * the state folder of every host in the process. The list is global, since a process may hold two copies of this module.
 */
function shared(): { folders: Set<string>; sandboxes: Set<Reach> } {
  const key = Symbol.for("pstdio.stateFolders");
  Object(globalThis)[key] ??= { folders: new Set(), sandboxes: new Set() };
  return Object(globalThis)[key];
}

/** Keeps a host's state folder out of every sandbox. It throws if one that is already running can reach the folder. */
export function keepOutOfSandboxes(stateDir: string): void {
  const folder = resolve(stateDir);
  if ([...shared().sandboxes].some((reaches) => reaches(folder))) {
    const remedy = "Choose another folder, or create the host before the sandbox's first session";
    throw new RpcError("invalid", `A running sandbox can reach the stateDir ${folder}. ${remedy}.`);
  }
  shared().folders.add(folder);
}

/** The folders to hide, which include the one that `pstdio-term` uses by default. */
export function stateFolders(): string[] {
  return [...shared().folders, resolve(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "pstdio")];
}

/** Records a running sandbox, until the function that it returns is called. */
export function noteRunningSandbox(reaches: Reach): () => void {
  shared().sandboxes.add(reaches);
  return () => void shared().sandboxes.delete(reaches);
}
