import { closeSync, openSync, readSync } from "node:fs";
import { unlessThrown } from "@pstdio/plumbing/errors";

/** As much of a file as Linux reads to choose its interpreter. */
const HEADER_BYTES = 256;

/** `env -S`, and Perl or Ruby with an option, take a carriage return for a space. */
const IGNORES_CARRIAGE_RETURN = /^#!\s*\S*\/(?:env\s+-S|(?:perl|ruby)[\d.]*[ \t])/;

/** The start of a file, or nothing if it may be run but not read. */
export function firstBytes(file: string): string {
  const fd = unlessThrown(() => openSync(file, "r"));
  if (fd === undefined) return "";
  try {
    const bytes = Buffer.alloc(HEADER_BYTES);
    return bytes.toString("latin1", 0, readSync(fd, bytes));
  } finally {
    closeSync(fd);
  }
}

/** Whether a Windows line ending would become part of the name of a script's interpreter, or of its option. */
export function hasCrlfHeader(file: string): boolean {
  const header = firstBytes(file);
  return /^#![^\n]*\r\n/.test(header) && !IGNORES_CARRIAGE_RETURN.test(header);
}
