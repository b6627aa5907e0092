import type { ReplyWatch } from "../replies/reply-watch.ts";
import { echoMatcher } from "./echo.ts";
import type { Extractor, TurnStart } from "./extractor.ts";
import { newLines } from "./new-lines.ts";

/** The top of an input box or a dialog: a rule, the edge of a frame, or an empty row between its sides. */
const BOX_TOP = /^\s*(?:[╭┌┏╔]?[─━═▄]{20}.*|[│┃║]\s*[│┃║]?)$/;
/** The edges of the frame around a message that was sent. */
const ECHO_EDGE = /^\s*(?:[╰└┗╚]?[─━═▀]{20}.*|[│┃║]\s*[│┃║]?)?$/;

const EMPHASIS = /[`*_]/g;

/** Removes markdown's marks, because an agent may show the task with its markdown rendered. */
const withoutMarkdown = (text: string): string => text.replace(/^ *[-+#>]+ /gm, "").replace(EMPHASIS, "");

export interface AgentScreen {
  replies: ReplyWatch;
  /** What the menu on the screen says above its options. */
  dialog(): string | undefined;
}

/**
 * The reply of a program that reports its work, or that holds a conversation above an input box, as a coding agent does.
 * Any other program without a prompt, such as an editor, gives the lines that are new.
 */
export function agentText(start: TurnStart, { replies, dialog }: AgentScreen): Extractor {
  return (now) => {
    const { cols, hasEcho, cursor } = now;
    const plain = newLines(start, now);
    if (!cursor) return plain;
    const pane = replies.currentPane();
    const isInBox = cursor.place === "field";
    if (!replies.hasWorkedInTurn && !(hasEcho && isInBox && pane?.hasMoved)) return plain;

    const { lines, cursorLine } = pane ?? now;
    const trimmed = lines.map((line) => line.trimEnd());
    const aboveBox = trimmed.slice(0, boxTop(trimmed, isInBox ? cursorLine : -1, dialog()));
    const echo = echoOfTask(pane?.isReread ? { ...start, lines: [] } : start, aboveBox, cols);
    const text =
      echo === undefined
        ? newLines(start, { ...now, lines: aboveBox, cursorLine: -1, cursor: undefined }).text
        : aboveBox.slice(echo.end).join("\n");
    if (!pane) return { ...plain, text };
    // With neither the task nor anything older above it, the reply may have begun before the first frame that was seen.
    const first = aboveBox.find((line) => /[\p{L}\p{N}]/u.test(line));
    const lacksStart = !echo && hasEcho && first !== undefined && !start.lines.some((line) => line.startsWith(first));
    const truncated = lacksStart || pane.gapAt > (echo?.start ?? -1);
    // Only the pane has the text that has scrolled out of the alternate screen.
    return { ...plain, text, searchable: `${text}\n${plain.searchable}`, truncated };
  };
}

/** Where the agent's copy of the task begins, and the index of the line after it, if that copy can be found. */
function echoOfTask(start: TurnStart, lines: string[], cols: number): { start: number; end: number } | undefined {
  let top = 0;
  while (top < lines.length && lines[top] === start.lines[top]) top++;

  const task = { ...start, input: withoutMarkdown(start.input) };
  function newEcho(): (line: string) => boolean {
    const isEcho = echoMatcher(task, cols);
    return (line) => isEcho(line.replace(EMPHASIS, ""));
  }

  // An agent may redraw its whole history, with earlier copies of the same task. Use the last copy that starts with
  // the same prompt symbol.
  const copies = lines.flatMap((line, at) => (at >= top && newEcho()(line) ? [at] : []));
  const sign = (at: number | undefined): string | undefined => lines[at ?? -1]?.match(/^\s*\S/)?.[0];
  const from =
    copies.findLast((at) => sign(at) === sign(copies[0]) && /[^\p{L}\p{N}]$/u.test(sign(at) ?? "")) ?? copies[0];
  if (from === undefined) return undefined;
  const isEcho = newEcho();
  let end = from;
  while (end < lines.length && (ECHO_EDGE.test(lines[end] as string) || isEcho(lines[end] as string))) end++;
  return { start: from, end };
}

/** The index of the first line of the input box or the dialog, or the end if there is neither. */
function boxTop(lines: string[], boxLine: number, dialog: string | undefined): number {
  const [heading] = dialog?.trim().split("\n") ?? [];
  let top = heading ? lines.findLastIndex((line) => line.includes(heading)) : boxLine;
  if (top === -1) return lines.length;
  while (top > 0 && BOX_TOP.test(lines[top - 1] as string)) top--;
  return top;
}
