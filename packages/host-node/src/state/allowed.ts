import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { AllowedWord, Logger } from "@pstdio/host";
import { type AllowedStore, allowedKey } from "@pstdio/host/internal";
import { randomId } from "@pstdio/plumbing/bytes";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { unlessMissing } from "./missing.ts";

const VERSION = 1;
const ENTRY_NAME = /^[0-9a-f]{64}\.json$/;

/**
 * Keeps the allowed list in `stateDir/allowed`, with one file for each entry. Adding is one rename and revoking is one
 * unlink, so hosts need no lock, and no host can write back an entry that another has revoked.
 */
export function fileAllowed(stateDir: string, logger?: Logger): AllowedStore {
  if (typeof stateDir !== "string" || stateDir === "")
    throw new RpcError("invalid", "stateDir must be a folder's path");
  const folder = resolve(stateDir, "allowed");
  const pathOf = (entry: AllowedWord): string =>
    join(folder, `${createHash("sha256").update(allowedKey(entry)).digest("hex")}.json`);

  function read(path: string): AllowedWord | undefined {
    const bytes = unlessMissing(() => readFileSync(path));
    if (!bytes) return undefined;
    const entry = entryOf(bytes);
    if (typeof entry !== "string" && pathOf(entry) === path) return entry;
    logger?.warn(
      `${path} allows nothing: ${typeof entry === "string" ? entry : "its content does not match its name"}`,
    );
    return undefined;
  }

  function list(): AllowedWord[] {
    const names = unlessMissing(() => readdirSync(folder)) ?? [];
    return names
      .flatMap((name) => (ENTRY_NAME.test(name) && read(join(folder, name))) || [])
      .sort((a, b) => (allowedKey(a) < allowedKey(b) ? -1 : 1));
  }

  return {
    list,
    has(entry) {
      try {
        return read(pathOf(entry)) !== undefined;
      } catch (error) {
        logger?.warn(`Could not read the allowed list, so the user is asked: ${messageOf(error)}`);
        return false;
      }
    },
    add(entry) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const draft = join(folder, `${randomId()}.tmp`);
      try {
        writeFileSync(draft, `${JSON.stringify({ version: VERSION, ...entry })}\n`, { mode: 0o600, flag: "wx" });
        renameSync(draft, pathOf(entry));
      } finally {
        rmSync(draft, { force: true });
      }
    },
    revoke(appId, word) {
      for (const entry of list()) {
        if (entry.appId === appId && entry.word === word) rmSync(pathOf(entry), { force: true });
      }
    },
  };
}

/** Parses an entry, or returns a string that says what is wrong with the file. */
function entryOf(bytes: Uint8Array): AllowedWord | string {
  try {
    // TextDecoder drops a byte order mark.
    const { version, appId, device, word } = JSON.parse(new TextDecoder().decode(bytes));
    if (version !== VERSION) return `it is not of version ${VERSION}, the one that this host reads`;
    const isWhole = [appId, device, word].every((field) => typeof field === "string");
    return isWhole ? { appId, device, word } : "it needs an appId, a device and a word";
  } catch {
    return "it is not a JSON object in UTF-8";
  }
}
