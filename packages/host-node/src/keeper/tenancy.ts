import { openSync, statSync } from "node:fs";
import { type Lock, tryLock } from "../state/lock.ts";
import type { KeeperFolder } from "./folder.ts";

/** A path that keeps naming this same folder, wherever it is moved. */
export function followingPath(folder: string): string {
  if (process.platform === "linux") return `/proc/self/fd/${openSync(folder, "r")}`;
  process.chdir(folder);
  return ".";
}

/** A keeper's claim to its folder: the lock, which it takes again if the file is deleted under it. */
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

  /** It is `"lost"` once no host can find this keeper again: the whole state folder has gone, or another keeper has it. */
  check(): "held" | "missing" | "lost" {
    const wasMissing = this.#wasMissing;
    this.#wasMissing = !this.isHeld;
    if (!this.#wasMissing) return "held";
    // It waits one look before it makes the folder again, since the folder around it may still be being deleted.
    if (!wasMissing) return "missing";
    return statSync(this.#stateDir).nlink > 0 && this.take() ? "held" : "lost";
  }
}
