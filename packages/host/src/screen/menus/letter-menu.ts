import { isMarked, type Line, type Menu } from "./lines.ts";

/** Such as `Go on? [y/N]`, `Overwrite (yes/no):` or `Stage [y,n,q]?`, with whatever has been typed after it. */
const ASKS =
  /^(?:[?◆] )?(.*?)(?: [^\p{L}\p{N}\s?])? *([[(])(\p{L}{1,4}([/,])[^\s()]+?)[\])](?: \[default=\w\])? ?[?:>»›]? ?(\p{L}{0,3})$/u;
/** The file commands list no answers, so only their name shows that they want a yes or no. */
const FILE_COMMAND = /^((?:\S*\/)?(?:rm|cp|mv|ln): .*\?) ?(\p{L}{0,3})$/u;
/** The default that a prompt library shows after its question, in place of a cursor. */
const SHOWN_DEFAULT = / [^\p{L}\p{N}\s] \p{L}+$/u;

const isCapital = (word: string): boolean => /^\p{Lu}/u.test(word);

/** A question that lists its answers on its own line, with the cursor after it. A lone capital is the default. */
export function letterMenu(lines: Line[], isCursorShown: boolean): Menu | null {
  const y = lines.findIndex(({ cursor }) => cursor !== undefined);
  const line = lines[y];
  if (line?.cursor === undefined || lines.slice(y + 1).some(({ body }) => body)) return null;
  if (isCursorShown ? line.cursor < line.text.length : !isMarked(line)) return null;
  const body = isCursorShown ? line.body : line.body.replace(SHOWN_DEFAULT, "");
  const asked = ASKS.exec(body.slice(-400).replace(FILE_COMMAND, "$1 [y/n] $2"));
  const [, question, bracket, list = "", separator = "", typed = ""] = asked ?? [];
  if (question === undefined) return null;

  // An answer in brackets, such as SSH's `[fingerprint]`, stands for a text to type.
  const shown = list.split(separator).filter((answer) => !answer.startsWith("["));
  const capitals = shown.filter(isCapital);
  const selected = separator === "/" && capitals.length === 1 ? shown.findIndex(isCapital) : null;
  // Formats and units, such as `(d/m/y)` or `(m/s)`, have the same shape. They have no default, and no "no".
  const hasNo = /^n(?:\p{L}{0,2}|ein)$/iu.test(shown[1] ?? "");
  const areKeys = shown.every((answer) => answer.length === 1);
  if (!hasNo && !(areKeys && (selected !== null || (bracket === "[" && shown.length > 2)))) return null;

  const isYesNo = /^y(?:es)?,no?$/i.test(shown.slice(0, 2).join());
  // In a longer list, a letter and its capital may be different answers.
  const answers = shown.map((answer, at) =>
    (isYesNo && at < 2) || shown.length === 2 ? answer.toLowerCase() : answer,
  );
  const options = isYesNo ? ["Yes", "No", ...answers.slice(2)] : answers;
  // The question is on the options' own line, and belongs to the dialog above them.
  return { kind: "typed", question, options, selected, answers, typed, top: y + 1, end: y };
}
