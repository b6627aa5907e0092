import type { Readable } from "node:stream";
import { printfLines } from "@pstdio/terminal-rules/session";

/** This much is kept of a stream while a report is looked for in it. The longest report holds two paths. */
const KEPT_BYTES = 16 * 1024;
/** This much is quoted of what came in place of a report. */
const QUOTED_BYTES = 1024;
/** Escaping makes a line up to five times as long, and POSIX promises that a terminal holds 255 bytes of one. */
const BYTES_PER_LINE = 50;
/** Printable ASCII, except for the backslash. */
const PLAIN_BYTE = /(?!\\)[ -~]/;

/**
 * Shell code that reads a script from its input and runs it. It uses only builtins, so the script is no process's
 * argument, and `read` takes nothing beyond the script's last line.
 */
export const LOAD_SCRIPT = 'eval "$(while IFS= read -r l && [ -n "$l" ]; do printf %b "$l"; done)"';

/**
 * Encodes a script for `LOAD_SCRIPT` as short lines of printable ASCII, which a terminal passes on unchanged, and then
 * an empty line.
 */
export function encodeScript(script: string): Buffer {
  // The braces make a script that a lost link has cut short a syntax error, so that no part of it runs.
  const lines = printfLines(Buffer.from(`{ ${script}\n}`), PLAIN_BYTE, BYTES_PER_LINE);
  return Buffer.from(`${lines.join("\n")}\n\n`);
}

/**
 * Drops a stream's bytes up to the end of `pattern`, and gives the pattern's groups. If the stream ends first, it gives
 * the last of its text.
 */
export async function readReport(stream: Readable, pattern: RegExp): Promise<{ fields: string[] } | { said: string }> {
  let seen = Buffer.alloc(0);
  for await (const bytes of stream.iterator({ destroyOnReturn: false })) {
    seen = Buffer.concat([seen.subarray(-KEPT_BYTES), bytes]);
    const report = pattern.exec(seen.toString("latin1"));
    if (!report) continue;
    stream.unshift(seen.subarray(report.index + report[0].length));
    return { fields: report.slice(1).map((field = "") => Buffer.from(field, "latin1").toString()) };
  }
  return { said: seen.subarray(-QUOTED_BYTES).toString().trim() };
}
