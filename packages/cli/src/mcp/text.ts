import { MAX_MCP_TEXT_CHARS } from "@pstdio/contract";
import type { ExecResult, Prompt, SessionInfo, TurnResult } from "@pstdio/sdk/terminal";
import type { Session } from "./sessions.ts";

/** Enough of a command to tell it from the others in a list. */
const LISTED_COMMAND_CHARS = 200;

const REASONS: Record<TurnResult["reason"], string> = {
  until: "your text appeared",
  mark: "the shell is back at its prompt",
  input: "the program is waiting for input",
  exit: "the program exited",
  quiet: "the screen went still, but the program may still be at work",
};

/** Keeps the beginning and the end, where a result has its status and a program its errors. */
export function bounded(text: string, limit = MAX_MCP_TEXT_CHARS): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, limit / 2).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-limit / 2).replace(/^[\udc00-\udfff]/, "");
  return `${head}\n[${text.length - head.length - tail.length} characters omitted]\n${tail}`;
}

const exitText = (code: number | null): string => (code === null ? "Ended by a signal." : `Exit code ${code}.`);

export function execText({ output, exitCode, timedOut }: ExecResult): string {
  return `${timedOut ? "Timed out, and was killed." : exitText(exitCode)}\n${output}`.trimEnd();
}

function menuText({ question, options, selected }: Prompt): string {
  const rows = options.map((option, index) => `${index}: ${option}${index === selected ? " (highlighted)" : ""}`);
  return [`A menu is waiting; choose with answer. ${question}`, ...rows].join("\n");
}

/** The exit or the live menu, if there is one, and then the screen. */
export async function sessionText(session: Session, scrollback = false): Promise<string> {
  // First, because it waits for input to be taken and drawn.
  const prompt = await session.handle.getPrompt();
  const screen = await session.handle.getScreen({ scrollback });
  return [
    ...(session.exit ? [`The program has exited. ${exitText(session.exit.code)}`] : []),
    ...(prompt ? [menuText(prompt)] : []),
    `Screen (cursor on row ${screen.cursor.y + 1}, column ${screen.cursor.x + 1}):`,
    ...(screen.scrollback ?? []),
    ...screen.lines,
  ]
    .join("\n")
    .trimEnd();
}

export async function turnText(session: Session, { reason, text }: TurnResult): Promise<string> {
  if (reason === "exit") await session.exited;
  const output = text ? `Output:\n${text}\n` : "";
  return `Turn ended (${reason}): ${REASONS[reason]}.\n${output}\n${await sessionText(session)}`;
}

export function listText(sessions: SessionInfo[]): string {
  const rows = sessions
    .toSorted((a, b) => Number(b.live) - Number(a.live))
    .map(({ id, live, elsewhere, command }) => {
      return `${id} ${live ? "running" : elsewhere ? "elsewhere" : "ended"} ${command.slice(0, LISTED_COMMAND_CHARS).replace(/\s+/g, " ")}`;
    });
  return rows.join("\n") || "No sessions.";
}
