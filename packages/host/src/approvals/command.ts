import type { Provider } from "@pstdio/contract";
import { textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import { coverageOf } from "./coverage.ts";

/** What a guest wants to run: a line for the shell, or a program and its arguments. */
export type Command = { provider: Provider; cwd?: string; env?: Record<string, string> } & (
  | { line: string; input?: { start: Uint8Array; size: number } | undefined }
  | { command: string[] }
);

/** The words that must all be allowed for a command to run without asking, or `null` if it must always ask. */
export function wordsOf(request: Command): string[] | null {
  if (Object.keys(request.env ?? {}).length > 0) return null;
  if ("command" in request) return request.command.slice(0, 1);
  return coverageOf(request.line, request.provider.shell ?? "posix")?.words ?? null;
}

/** A path such as `/proc/self/cwd/x` looks absolute, but depends on the working folder as a relative one does. */
const VIA_PROCESS = /\/(?:proc|dev\/fd)\//;

export function isRelativePath(word: string, { shell }: Provider): boolean {
  if (shell !== "cmd") return word.includes("/") && (!word.startsWith("/") || VIA_PROCESS.test(word));
  return /[\\/:]/.test(word) && !/^(?:[a-z]:[\\/]|[\\/]{2})/i.test(word);
}

/** The command as a person should read it. An argument that holds `=` is quoted, so it cannot pass for a variable. */
export function commandText(request: Command): string {
  const variables = Object.entries(request.env ?? {}).map(([name, value]) => `${quoted(name)}=${quoted(value)}`);
  if ("command" in request) return [...variables, ...request.command.map(quoted)].join(" ");
  const line = [...variables, request.line].join(" ");
  return request.input ? `${line}\n\n${inputText(request.input)}` : line;
}

function inputText({ start, size }: { start: Uint8Array; size: number }): string {
  const isWhole = start.length === size;
  const shown = JSON.stringify(textOf(isWhole ? start : new WholeCharacters().push(start)));
  return `Input of ${size} ${size === 1 ? "byte" : "bytes"}${isWhole ? "" : ", which starts"}: ${shown}`;
}

function quoted(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
