import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { windowsFolders } from "../platform/windows-folder.ts";

const isWindows = process.platform === "win32";

/** How to reach the keeper that is running, or the last one that died. Later versions may only add fields. */
export interface Address {
  pid: number;
  socket: string;
  /** A host sends this to be let in. */
  secret: string;
  /** The keeper answers with this, so that no other process can pass for it. */
  countersign: string;
}

/** The keeper's files in `stateDir`. */
export class KeeperFolder {
  readonly path: string;
  /** The keeper holds this lock for as long as it runs. */
  readonly lock: string;
  /** A host holds this lock while it starts a keeper. */
  readonly startLock: string;
  readonly log: string;
  readonly address: string;

  constructor(stateDir: string) {
    this.path = join(stateDir, "keeper");
    this.lock = join(this.path, "lock");
    this.startLock = join(this.path, "start-lock");
    this.log = join(this.path, "log");
    this.address = join(this.path, "address.json");
  }

  create(): void {
    mkdirSync(isWindows ? dirname(this.path) : this.path, { recursive: true, mode: 0o700 });
    if (isWindows) windowsFolders().createPrivate(this.path);
    this.#checkPrivate();
  }

  read(): Address | undefined {
    let text: string;
    try {
      text = readFileSync(this.address, "utf8");
    } catch (error) {
      if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw error;
    }
    this.#checkPrivate();
    // A power cut can leave the file half written. The next keeper replaces it.
    const address = unlessThrown(() => JSON.parse(text));
    const isWhole = ["socket", "secret", "countersign"].every((name) => typeof address?.[name] === "string");
    return isWhole ? address : undefined;
  }

  /** A keeper removes its address when it exits cleanly, so an address without a keeper means a crash. */
  isPublished(): boolean {
    return existsSync(this.address);
  }

  write(address: Address): void {
    const draft = `${this.address}.tmp`;
    writeFileSync(draft, `${JSON.stringify(address)}\n`, { mode: 0o600 });
    renameSync(draft, this.address);
  }

  #checkPrivate(): void {
    if (isPrivateFolder(this.path)) return;
    const remedy = isWindows ? "delete it, and it is made again" : "mode 700";
    throw new RpcError(
      "unavailable",
      `${this.path} must be a folder of this user's that no other can enter (${remedy})`,
    );
  }
}

/** Whether the folder belongs to this user and no other can enter it. */
export function isPrivateFolder(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return false;
  if (isWindows) return windowsFolders().isPrivate(path);
  return stats.uid === process.geteuid?.() && (stats.mode & 0o077) === 0;
}
