import { existsSync, mkdtempSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { randomId } from "@pstdio/plumbing/bytes";
import { isPrivateFolder, type KeeperFolder } from "./folder.ts";

/**
 * macOS allows 103 bytes and Linux 107. Node cuts a longer path short, which could put the socket outside its private
 * folder.
 */
const MAX_SOCKET_PATH_BYTES = 100;
/** This does not use `TMPDIR`, whose path can be as long as that of `stateDir`. */
const SHORT_PREFIX = "/tmp/pstdio-keeper-";

const usesPipes = process.platform === "win32";

/**
 * Returns a path to listen on. Only the holder of the keeper's lock may call this, because it removes any socket that
 * is there.
 */
export function freshSocketPath(folder: KeeperFolder): string {
  if (usesPipes) return `\\\\.\\pipe\\pstdio-keeper-${randomId()}`;
  const path = join(realpathSync.native(folder.path), "socket");
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) return join(mkdtempSync(SHORT_PREFIX), "socket");
  rmSync(path, { force: true });
  return path;
}

/** Whether the socket is there, in a folder where no other user could have put it. */
export function isSocketInPlace(path: string): boolean {
  return usesPipes || (isPrivateFolder(dirname(path)) && existsSync(path));
}

/** Removes the folder that was made only for this socket, if there is one. */
export function removeShortFolder(path: string): void {
  const folder = dirname(path);
  if (dirname(folder) !== dirname(SHORT_PREFIX) || !folder.startsWith(SHORT_PREFIX) || !isPrivateFolder(folder)) return;
  rmSync(path, { force: true });
  rmdirSync(folder);
}
