import type { Line, Menu } from "./lines.ts";

/** Such as `Go on? [y/N]` or `Overwrite (yes/no):`, with whatever has been typed after it. */
const ASKS = /^(?:[?◆] )?(.*?) *[[(](y(?:es)?)\/(no?)(?:\/[^\])]*\]?)?[\])] ?[?:>»›]? ?([a-z]{0,3})$/i;

/** A question of yes or no, with the cursor after it. The answer in capitals is the default. */
export function yesNoMenu(lines: Line[]): Menu | null {
  const y = lines.findIndex(({ cursor }) => cursor !== undefined);
  const line = lines[y];
  if (line?.cursor === undefined || line.cursor < line.text.length || lines.slice(y + 1).some(({ body }) => body))
    return null;
  const [, question, yes = "", no = "", typed = ""] = ASKS.exec(line.body.slice(-400)) ?? [];
  if (question === undefined) return null;
  const [isYes, isNo] = [yes, no].map((word) => /^[A-Z]/.test(word));
  const selected = isYes === isNo ? null : Number(isNo);
  const answers = [yes.toLowerCase(), no.toLowerCase()];
  // The question is on the options' own line, and belongs to the dialog above them.
  return { kind: "typed", question, options: ["Yes", "No"], selected, answers, typed, top: y + 1, end: y };
}
