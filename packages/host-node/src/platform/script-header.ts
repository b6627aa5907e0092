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

/** Says what is wrong with the `#!` line of a script that an editor on Windows has saved, if anything is. */
export function headerFault(file: string): string | undefined {
  const header = firstBytes(file);
  // The system would not see the line, and `sh` would run the script whatever its language.
  if (header.startsWith("\xef\xbb\xbf#!")) return "its #! line comes after a byte order mark. Save it without one";
  if (/^#![^\n]*\r\n/.test(header) && !IGNORES_CARRIAGE_RETURN.test(header))
    return "its #! line ends in CRLF, as on Windows. Save it with LF line endings";
  return undefined;
}
