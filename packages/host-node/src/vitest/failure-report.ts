import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Screen, SessionInfo, TimelineEntry } from "@pstdio/contract";
import type { TerminalApi, TerminalHandle } from "@pstdio/sdk/terminal";
import { describeExit } from "./matchers.ts";

/** Enough to see how a test came to its failure, and few enough to leave the screen in view. */
const LAST_ACTIONS = 10;

/** The most of a command or of an action's text that is printed. */
const MAX_TEXT_CHARS = 100;

/**
 * Describes each session, oldest first, and writes its recording to a file whose path starts with `prefix`. It gives
 * the screens that it shows too. A part that cannot be had is replaced by the reason, so that it hides no other.
 */
export async function failureReport(
  terminal: TerminalApi,
  sessions: SessionInfo[],
  prefix: string,
): Promise<{ sections: string[]; screens: Screen[] }> {
  const screens: Screen[] = [];

  async function describe(session: SessionInfo, index: number): Promise<string> {
    const { id, name, command, exit, createdAt } = session;
    // The test may have detached or disposed of its own handle.
    const handle = await terminal.reattachSession(id, { includeEnded: true });
    const heading = `${oneLine(name ?? command)} (${exit ? describeExit(exit) : "still running"})`;
    if (!handle) return heading;
    const [actions, screen] = await Promise.all([
      lastActions(handle, createdAt).catch(missing("actions")),
      handle.getScreen().then((shown) => {
        screens.push(shown);
        return framed(shown);
      }, missing("screen")),
    ]);
    const recording = await record(terminal, id, `${prefix}-${index + 1}.cast`).catch(missing("recording"));
    return [heading, actions, screen, recording].join("\n");
  }

  const oldestFirst = sessions.toSorted((a, b) => a.createdAt - b.createdAt);
  const sections = await Promise.all([lastExecs(terminal).catch(missing("exec calls")), ...oldestFirst.map(describe)]);
  return { sections: sections.filter(Boolean), screens };
}

async function lastExecs(terminal: TerminalApi): Promise<string> {
  const lines = (await terminal.execHistory()).slice(-LAST_ACTIONS).map(({ command, outcome, exitCode }) => {
    return `  ${oneLine(command)} (${outcome === "exited" && exitCode !== undefined ? `exit code ${exitCode}` : outcome})`;
  });
  return lines.length > 0 ? ["Last exec calls:", ...lines].join("\n") : "";
}

const missing = (part: string) => (error: Error) => `No ${part}: ${error.message}`;

function oneLine(text: string): string {
  const line = text.replace(/\p{Cc}+/gu, " ");
  return line.length > MAX_TEXT_CHARS ? `${line.slice(0, MAX_TEXT_CHARS)}…` : line;
}

/** The timeline has only text that the screen showed, so this never prints a password. */
async function lastActions(handle: TerminalHandle, startedAt: number): Promise<string> {
  let page = await handle.timeline();
  let last = page.entries;
  while (page.next !== undefined) {
    page = await handle.timeline({ since: page.next });
    last = [...last.slice(-LAST_ACTIONS), ...page.entries];
  }
  const line = ({ at, kind, text, exitCode }: TimelineEntry): string =>
    [
      `${((at - startedAt) / 1000).toFixed(2).padStart(7)} s  ${kind}`,
      text !== undefined && `"${oneLine(text)}"`,
      exitCode !== undefined && `(exit code ${exitCode})`,
    ]
      .filter(Boolean)
      .join(" ");
  return last.length > 0 ? ["Last actions:", ...last.slice(-LAST_ACTIONS).map(line)].join("\n") : "Last actions: none";
}

/** The screen without its blank last rows. It has no right edge, which wide characters would push out of line. */
function framed({ lines, cols, rows, cursor }: Screen): string {
  const used = lines.slice(0, lines.findLastIndex(Boolean) + 1);
  return [
    `┌─ Screen, ${cols} × ${rows}, cursor at x ${cursor.x}, y ${cursor.y}`,
    ...(used.length > 0 ? used : ["(blank)"]).map((line) => `│ ${line}`.trimEnd()),
    "└─",
  ].join("\n");
}

async function record(terminal: TerminalApi, id: string, file: string): Promise<string> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, (await terminal.exportSession(id)) ?? "");
  return `Recording: ${file}`;
}
