import type { Prompt, TerminalHandle } from "@pstdio/sdk/terminal";
import type { Session } from "./sessions.ts";
import { exitText, joined, menuText, pageText, screenText } from "./text.ts";

// A model pays for every character, so each result holds only what it has not been told yet.

/** Of longer output, a result has the first and the last lines, where a program says what it does and how that ended. */
const USUAL = { whole: 4000, first: 500, last: 1500 };
/** For output that the client did not ask for: a log that goes on, or what came before a text that it waited for. */
export const BRIEF = { whole: 800, first: 200, last: 300 };
/** How long a result waits for a program to finish drawing. A wait that has timed out must not take much longer. */
const DRAWING_MS = 300;

async function endOf(handle: TerminalHandle): Promise<number> {
  return (await handle.read({ since: Number.MAX_SAFE_INTEGER })).seq;
}

/** A turn's text, which began at the offset `since`. */
export function shortened(text: string, since: number, isCut = false): string {
  if (text.length <= USUAL.whole && !isCut) return text;
  const first = isCut ? "" : text.slice(0, USUAL.first).replace(/\n.*$/, "");
  const last = text.slice(-USUAL.last).replace(/^.*\n/, "");
  const count = `${isCut ? "over " : ""}${text.length - first.length - last.length}`;
  return joined(first, `[${count} characters left out; to get them, call read with since: ${since}]`, last);
}

/** The output that the client has not been told of. */
export async function newOutput({ handle, told }: Session, shown = USUAL): Promise<string> {
  const since = told.seq;
  const whole = await handle.read({ since, maxChars: shown.whole });
  told.seq = whole.seq;
  const end = whole.truncated ? await endOf(handle) : whole.seq;
  if (end === whole.seq) return tidied(pageText(whole));

  const first = await handle.read({ since, maxChars: shown.first });
  const lastFrom = Math.max(first.seq, end - shown.last);
  const last = await handle.read({ since: lastFrom });
  told.seq = last.seq;
  if (lastFrom === first.seq) return tidied(pageText(first) + pageText(last));
  const notice = `[${lastFrom - first.seq} bytes left out; to get them, call read with since: ${first.seq}]`;
  return joined(tidied(pageText(first)), notice, tidied(last.text.replace(/^.*\n/, "")));
}

/** What has happened since the client's last call. `output` stands in for the new output, where a turn has given it. */
export async function update(
  session: Session,
  { output, chars }: { output?: string; chars?: typeof USUAL } = {},
): Promise<string> {
  const { handle, told } = session;
  const menu = await liveMenu(handle);
  const { alternateScreen } = await handle.modes();
  const ending = await commandEnd(session);
  // A turn that ends in a full-screen program has that screen as its text, and not what was printed before it.
  const turnText = alternateScreen ? undefined : output;
  if (turnText !== undefined) told.seq = await endOf(handle);
  const printed = turnText ?? (await newOutput(session, chars));

  // A full-screen program leaves no transcript, so there its screen is the update.
  const screen = alternateScreen && screenText(await handle.getScreen());
  const picture = joined(menu && menuText(menu), screen);
  const isSame = picture === told.picture;
  told.picture = picture;
  const shown = !isSame ? picture : screen ? "The screen has not changed." : menu && "The same menu is still waiting.";
  return joined(exitNotice(session), ending, printed, shown);
}

/** The exit code of a command that outlasted its `run`, once the shell is back at its prompt. */
async function commandEnd({ handle, told }: Session): Promise<string | undefined> {
  if (!told.isExitCodeDue || (await handle.explain()).evidence !== "marks") return undefined;
  told.isExitCodeDue = false;
  // Another handle may have taken a turn since, and the code is then not to be had.
  const exitCode = (await handle.continueTurn({ timeoutMs: DRAWING_MS }).catch(() => undefined))?.exitCode;
  return exitCode === undefined ? undefined : `The command has ended. ${exitText(exitCode)}`;
}

/** The whole screen, which the client has asked for or needs. */
export async function wholeScreen(session: Session, scrollback = false): Promise<string> {
  const { handle, told } = session;
  const menu = await liveMenu(handle);
  const screen = await handle.getScreen({ scrollback });
  told.picture = joined(menu && menuText(menu), screenText(screen));
  return joined(exitNotice(session), told.picture);
}

function liveMenu(handle: TerminalHandle): Promise<Prompt | null> {
  const signal = AbortSignal.timeout(DRAWING_MS);
  return handle.getPrompt({ signal }).catch((error) => (signal.aborted ? null : Promise.reject(error)));
}

const exitNotice = ({ exit }: Session): string | undefined => exit && `The program has exited. ${exitText(exit.code)}`;

const tidied = (text: string): string =>
  text
    .replace(/[^\S\n]+$/gm, "")
    .replace(/^\n+/, "")
    .trimEnd();
