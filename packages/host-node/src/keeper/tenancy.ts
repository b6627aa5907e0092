import { openSync, statSync } from "node:fs";
import { type Lock, tryLock } from "../state/lock.ts";
import type { KeeperFolder } from "./folder.ts";

/** Returns a path that goes on naming this folder even if the folder is moved. */
export function followingPath(folder: string): string {
  if (process.platform === "linux") return `/proc/self/fd/${openSync(folder, "r")}`;
  process.chdir(folder);
  return ".";
}

/** Holds the keeper's lock on its folder, and takes the lock again if its file is deleted. */
export class Tenancy {
  readonly #stateDir: string;
  readonly #folder: KeeperFolder;
  #held: { lock: Lock; ino: number } | undefined;
  #wasMissing = false;

  constructor(stateDir: string, folder: KeeperFolder) {
    this.#stateDir = stateDir;
    this.#folder = folder;
  }

  get isHeld(): boolean {
    return this.#held !== undefined && statSync(this.#folder.lock, { throwIfNoEntry: false })?.ino === this.#held.ino;
  }

  take(): boolean {
    this.#folder.create();
    const lock = tryLock(this.#folder.lock);
    if (!lock) return false;
    this.#held?.lock.release();
    this.#held = { lock, ino: statSync(this.#folder.lock).ino };
    return true;
  }

  /**
   * Checks the lock. It is `"lost"` when no host can find this keeper again, because the whole state folder has gone or
   * another keeper has taken it.
   */
  check(): "held" | "missing" | "lost" {
    const wasMissing = this.#wasMissing;
    this.#wasMissing = !this.isHeld;
    if (!this.#wasMissing) return "held";
    // Wait for the next check before making the folder again, because the state folder may be in the middle of being
    // deleted.
    if (!wasMissing) return "missing";
    return statSync(this.#stateDir).nlink > 0 && this.take() ? "held" : "lost";
  }
}
