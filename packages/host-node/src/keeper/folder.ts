import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RpcError } from "@pstdio/rpc";

/** How to reach the keeper that is running, or the last one that died. Later versions may only add fields. */
export interface Address {
  pid: number;
  socket: string;
  /** What a host says to be let in. */
  secret: string;
  /** What the keeper answers, so that nothing else can pass for it. */
  countersign: string;
}

/** The keeper's files in `stateDir`. */
export class KeeperFolder {
  readonly path: string;
  /** Held by the keeper for as long as it lives. */
  readonly lock: string;
  /** Held by the host that is starting one. */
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
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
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
    try {
      const address = JSON.parse(text);
      return ["socket", "secret", "countersign"].every((name) => typeof address[name] === "string")
        ? address
        : undefined;
    } catch {
      // A power cut can tear it, and the next keeper replaces it.
      return undefined;
    }
  }

  /** A keeper that leaves in order takes its address with it. */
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
    throw new RpcError(
      "unavailable",
      `${this.path} must be a folder of this user's that no other can enter (mode 700)`,
    );
  }
}

/** Windows has no such modes: there, a folder is as private as the one that it is in. */
export function isPrivateFolder(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return false;
  return process.platform === "win32" || (stats.uid === process.geteuid?.() && (stats.mode & 0o077) === 0);
}
