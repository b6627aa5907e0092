import { MAX_MCP_TEXT_CHARS } from "@pstdio/contract";
import type { ExecResult, Prompt, ReadResult, Screen, SessionInfo, TurnResult } from "@pstdio/sdk/terminal";
import { gapNotice } from "@pstdio/terminal-rules/screen";
import { stateOf } from "@pstdio/terminal-rules/session";

/** Enough of a command to tell it from the others in a list. */
const LISTED_COMMAND_CHARS = 200;

export const NOTHING_NEW = "Nothing new was printed.";

/** Keeps the beginning and the end, where a result has its status and a program its errors. */
export function bounded(text: string, limit = MAX_MCP_TEXT_CHARS): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit / 2).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-limit / 2).replace(/^[\udc00-\udfff]/, "");
  return `${head}\n[${text.length - head.length - tail.length} characters omitted]\n${tail}`;
}

export const exitText = (code: number | null): string => (code === null ? "Ended by a signal." : `Exit code ${code}.`);

export function execText({ output, exitCode, timedOut }: ExecResult): string {
  return `${timedOut ? "Timed out, and was killed." : exitText(exitCode)}\n${output}`.trimEnd();
}

export function menuText({ question, options, selected, checked, truncated }: Prompt): string {
  const boxOf = (index: number): string => (checked ? (checked.includes(index) ? "[x] " : "[ ] ") : "");
  const rows = options.map(
    (option, index) => `${index}: ${boxOf(index)}${option}${index === selected ? " (highlighted)" : ""}`,
  );
  const warning = truncated ? ["A part of what it asks may be out of sight, so do not approve a command here."] : [];
  return [`A menu is waiting; choose with answer. ${question}`, ...rows, ...warning].join("\n");
}

export function screenText({ cursor, scrollback = [], lines }: Screen): string {
  return [`Screen (cursor on row ${cursor.y + 1}, column ${cursor.x + 1}):`, ...scrollback, ...lines]
    .join("\n")
    .trimEnd();
}

export function endText({ reason, incomplete, wants }: TurnResult): string {
  const notes = [
    reason === "quiet" && "the screen went still, but the program may still be at work",
    incomplete && "it has not run the input, and waits for the rest",
    wants === "secret" && "it asks for a secret",
  ].filter(Boolean);
  return `Turn ended (${reason})${notes.length > 0 ? `: ${notes.join("; ")}` : ""}.`;
}

/** The parts of a result that have anything in them. */
export const joined = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join("\n");

export function listText(sessions: SessionInfo[]): string {
  const rows = sessions
    .toSorted((a, b) => Number(b.live) - Number(a.live))
    .map((session) => {
      const command = session.command.slice(0, LISTED_COMMAND_CHARS).replace(/\s+/g, " ");
      return `${session.id} ${stateOf(session) ?? "ended"} ${session.name ? `(${session.name}) ` : ""}${command}`;
    });
  return rows.join("\n") || "No sessions.";
}

/** A page of the transcript, after a line that says so if text is missing before it. */
export const pageText = ({ text, gap }: ReadResult): string => (gap ? `${gapNotice(gap)}\n${text}` : text);
