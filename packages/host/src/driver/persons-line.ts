import type { JudgedState } from "./conditions.ts";
import type { Happening } from "./events.ts";
import type { PersonsLine } from "./state.ts";

const END_CHARS = 16;
/** Fewer characters than this could be a part of the prompt by chance. */
const TELLING_CHARS = 3;
/** A key, or a report of the mouse or the focus. The brackets of a paste count as keys that do nothing. */
export const TOKEN = /\x1b(?:\[M[\s\S]{3}|\[[0-?]*[ -/]*[@-~]|O.|[\s\S])?|[\s\S]/gu;
export const DOES_NOTHING = /^\x1b(?:\[(?:[IOM<]|20[01]~)|$)/;
/** Enter, Ctrl-C and Ctrl-U, in the plain encoding and in kitty's. */
export const [ENTER, DROPS_LINE] = [/^(?:[\r\n]|\x1b\[13u)$/, /^(?:[\x03\x15]|\x1b\[(?:99|117);5u)$/];
/** Only the end of a long paste matters. */
const MAX_SCANNED_CHARS = 4096;

/** The line after some input. An Enter or an interrupt of the calling code's own takes the person's text with it. */
export function lineAfter(
  before: PersonsLine,
  { kind, hasEnter, personsKeys }: Happening & { type: "input" },
): PersonsLine {
  if (personsKeys !== undefined) return afterKeys(before, personsKeys);
  return hasEnter || kind === "interrupt" ? { kind: "none" } : before;
}

function afterKeys(before: PersonsLine, keys: string): PersonsLine {
  // The line ends in a paste are text.
  const isPaste = keys.endsWith("\x1b[201~");
  let line = before;
  for (const [key] of keys.slice(-MAX_SCANNED_CHARS).matchAll(TOKEN)) {
    const typing = line.kind === "typing" ? line : ({ kind: "typing", end: "", length: 0, isEdited: false } as const);
    if (DOES_NOTHING.test(key)) continue;
    if (ENTER.test(key)) line = isPaste ? { ...typing, isEdited: true } : { kind: "entered" };
    // Ctrl-U leaves what is after the cursor.
    else if (DROPS_LINE.test(key) && !(key === "\x15" && typing.isEdited)) line = { kind: "none" };
    else if (key === "\x7f" || key === "\b")
      line = { ...typing, end: typing.end.slice(0, -1), length: Math.max(0, typing.length - 1) };
    else if (/\p{Cc}/u.test(key)) line = { ...typing, isEdited: true };
    else line = { ...typing, end: (typing.end + key).slice(-END_CHARS), length: typing.length + 1 };
  }
  return line;
}

/** Whether text of a person's is on the line. Their keys may instead have been commands, as in a pager that has gone. */
export function isLineInUse({ personsLine: line, verdict }: JudgedState): boolean {
  if (line.kind !== "typing") return line.kind === "entered" && verdict.isContinuing;
  const { summary, sample, evidence } = verdict;
  const { beforeCursor, afterCursor } = summary;
  if (verdict.isContinuing) return true;
  if (line.length > 0 && (sample.kernel.isCanonical || summary.asksForSecret)) return true;
  const end = line.end.replace(/\s/g, "");
  const bare = (text: string): string => text.replace(/[\s│┃║]/g, "");
  // A suggestion, a clock or the calling code's own text may follow what they typed.
  const isShown =
    beforeCursor === undefined || line.isEdited || end.length >= TELLING_CHARS
      ? bare(beforeCursor === undefined ? summary.text : beforeCursor + afterCursor).includes(end)
      : bare(beforeCursor).endsWith(end);
  if (line.length > 0 && isShown) return true;
  // After other keys, only an empty prompt shows that nothing is there.
  const isAtEnd = afterCursor.trim() === "";
  // An arrow key may have recalled a line, at a prompt of any shape.
  const mayHaveText =
    evidence.shape === "field" ||
    (beforeCursor !== undefined && !summary.isInterface && (!isAtEnd || (!evidence.shape && /\S$/.test(beforeCursor))));
  const isEmpty = (evidence.shape === "prompt" && isAtEnd) || (line.length === 0 && !mayHaveText);
  return line.isEdited && !isEmpty;
}
