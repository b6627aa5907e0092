import type { InputPlace } from "../input-place.ts";
import { echoMatcher, type TurnStart } from "../transcript/turn-text.ts";

/** The top of an input box or a dialog: a rule, the edge of a frame, or an empty row between its sides. */
const BOX_TOP = /^\s*(?:[╭┌┏╔]?[─━═▄]{20}.*|[│┃║]\s*[│┃║]?)$/;
/** The edges of the frame around a message that was sent. */
const ECHO_EDGE = /^\s*(?:[╰└┗╚]?[─━═▀]{20}.*|[│┃║]\s*[│┃║]?)?$/;

const EMPHASIS = /[`*_]/g;

/** Removes markdown's marks, because an agent may show the task with its markdown rendered. */
const withoutMarkdown = (text: string): string => text.replace(/^ *[-+#>]+ /gm, "").replace(EMPHASIS, "");

interface ReplyScreen {
  /** The screen, with all that has left it in this turn. */
  lines: string[];
  cursorLine: number;
  cols: number;
  place: InputPlace | undefined;
  /** What a menu says above its options. */
  dialog: string | undefined;
}

/** What an agent has written between its copy of the task and its input box or dialog, if that copy can be found. */
export function replyIn(start: TurnStart, screen: ReplyScreen): { lines: string[]; from: number } | undefined {
  const lines = screen.lines.map((line) => line.trimEnd());
  let top = 0;
  while (top < lines.length && lines[top] === start.lines[top]) top++;
  const end = boxTop(lines, screen);

  const task = { ...start, input: withoutMarkdown(start.input) };
  function newEcho(): (line: string) => boolean {
    const isEcho = echoMatcher(task, screen.cols);
    return (line) => isEcho(line.replace(EMPHASIS, ""));
  }

  // An agent may redraw its whole history, with earlier copies of the same task. Take the last that has the task's
  // sign.
  const copies = lines.slice(0, end).flatMap((line, at) => (at >= top && newEcho()(line) ? [at] : []));
  const sign = (at: number | undefined): string | undefined => lines[at ?? -1]?.match(/^\s*\S/)?.[0];
  let from =
    copies.findLast((at) => sign(at) === sign(copies[0]) && /[^\p{L}\p{N}]$/u.test(sign(at) ?? "")) ?? copies[0];
  if (from === undefined) return undefined;
  const isEcho = newEcho();
  while (from < end && (ECHO_EDGE.test(lines[from] as string) || isEcho(lines[from] as string))) from++;
  return { lines: lines.slice(from, end), from };
}

/** The index of the first line of the input box or the dialog, or the end if there is neither. */
export function boxTop(lines: string[], { cursorLine, place, dialog }: ReplyScreen): number {
  const [heading] = dialog?.trim().split("\n") ?? [];
  let top = heading ? lines.findLastIndex((line) => line.includes(heading)) : place === "field" ? cursorLine : -1;
  if (top === -1) return lines.length;
  while (top > 0 && BOX_TOP.test(lines[top - 1] as string)) top--;
  return top;
}
