import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync } from "node:fs";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { UsageError } from "./command.ts";

// Node puts U+FFFD in place of bytes that are not UTF-8, so a program would get other bytes than its caller gave.

/** Whether Node changed `text` as it read it. Only Linux shows the bytes; elsewhere every U+FFFD counts as a change. */
function wasChanged(text: string, source: "cmdline" | "environ"): boolean {
  if (!text.includes("\ufffd") || process.platform === "win32") return false;
  const originals = unlessThrown(() => readFileSync(`/proc/self/${source}`, "latin1").split("\0"));
  if (!originals) return true;
  return originals
    .map((original) => Buffer.from(original, "latin1"))
    .some((bytes) => !isUtf8(bytes) && bytes.toString() === text);
}

function notUtf8(what: string): UsageError {
  return new UsageError(`${what} is not UTF-8, so it cannot be passed on unchanged`);
}

export function requireUtf8Arguments(args: string[]): void {
  const at = args.findIndex((arg) => wasChanged(arg, "cmdline"));
  if (at !== -1) throw notUtf8(`argument ${at + 1}`);
}

/** Checks the variables that a program would inherit, which leaves out those named in `replaced`. */
export function requireUtf8Variables(replaced: string[]): void {
  for (const [name, value] of Object.entries(process.env)) {
    if (!replaced.includes(name) && wasChanged(`${name}=${value}`, "environ")) throw notUtf8(`the variable ${name}`);
  }
}

export function requireUtf8Folder(): void {
  if (!isUtf8(realpathSync.native(".", "buffer"))) throw notUtf8("the path of the current folder");
}
