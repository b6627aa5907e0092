import type { Foreground } from "@pstdio/contract";
import { builtInProfiles, type Profile } from "@pstdio/terminal-rules/profiles";
import type { ShownMenu } from "../screen/menus/menu.ts";
import type { ScreenSummary } from "../screen/summary.ts";
import type { DriverState, Setup } from "./state.ts";

const NO_PROFILE: Profile = {};

const covers = ({ processes }: Profile, name = ""): boolean =>
  processes instanceof RegExp ? processes.test(name) : processes?.includes(name) === true;

/** The profile of the program that has the terminal. It keeps the stage of `before` while the profile stays the same. */
export function programFor(
  { program, profile: own }: Setup,
  foreground: Foreground | undefined,
  summary?: ScreenSummary,
  before?: DriverState["program"],
): DriverState["program"] {
  const known = [own ?? NO_PROFILE, ...builtInProfiles()];
  const named = (name?: string): Profile | undefined => known.find((each) => !each.shows && covers(each, name));
  // The spawned program may be a script, whose process has the name of its interpreter.
  const spawned = foreground?.isJob ? undefined : own && !own.processes ? own : named(program);
  const byName = spawned ?? named(foreground?.name);
  // A relay's name says nothing of the program behind it, which the screen may still give away.
  const name = byName?.kind === "relay" ? undefined : foreground?.name;
  // An editor is often started by another program, such as git, which then gives the foreground its name.
  const mayBe = (each: Profile): boolean => name === undefined || !each.shows || !each.processes || covers(each, name);
  const isOpen = summary && (!byName || byName.kind === "relay");
  const byScreen = isOpen
    ? known.filter(mayBe).find((each) => isShown(each, summary, each === before?.profile))
    : undefined;
  const profile = byScreen ?? byName ?? NO_PROFILE;
  if (profile === before?.profile) return before;
  return { profile, stage: profile.kind === "agent" ? "starting" : "started" };
}

/** Whether the screen gives a program away. A REPL that has shown itself is there until another prompt shows. */
function isShown(
  { shows, looksLike, typesWhile, prompts }: Profile,
  summary: ScreenSummary,
  wasShown: boolean,
): boolean {
  const { screen, upToCursor, place, isInterface, beforeCursor } = summary;
  if (beforeCursor === undefined) return wasShown && !!shows && !!prompts && !summary.isAlternate && !place;
  const matches = (pattern?: RegExp): boolean => summary.isAlternate && !!pattern?.test(screen.lines.join("\n"));
  if (shows?.test(upToCursor) || matches(looksLike) || matches(typesWhile)) return true;
  if (!wasShown || !shows || !prompts || isInterface) return false;
  return prompts.some((prompt) => beforeCursor.startsWith(prompt)) || !place || place === "label";
}

/** The texts that mean that the program is working. */
export function hintsOf({ busyWhen = [] }: Setup, { busyWhen: own = [] }: Profile): string[] {
  return [...busyWhen, ...own];
}

/** `menu`, marked as `truncated` if the agent that draws it may have left a part out. */
export function withCutMarked(menu: ShownMenu | null, screen: string, { dialog }: Profile): ShownMenu | null {
  if (!menu || !dialog || menu.isAttached) return menu;
  const above = dialog.above.exec(screen)?.[0];
  const shown = screen.slice(above?.length);
  // A rule or a gap in a command can pass for the dialog's top, and `text` then lacks all that is above it.
  const heading = menu.text.trim().split("\n")[0] as string;
  const firstLine = shown.match(/^.*[\p{L}\p{N}].*/mu)?.[0] ?? "";
  const isFromTop = firstLine.includes(heading) && shown.split(heading).length <= menu.text.split(heading).length;
  const isCut = (above !== undefined && !isFromTop) || dialog.cutWhen.some((pattern) => pattern.test(shown));
  return isCut ? { ...menu, truncated: true } : menu;
}

/** A reply without what its program draws around it. */
export function plainReply(text: string, { decoration, margin }: Profile): string {
  if (!decoration && !margin) return text;
  const isDecoration = (line: string): boolean =>
    decoration?.some((each) => (typeof each === "string" ? line.trimStart().startsWith(each) : each.test(line))) ===
    true;
  const withoutMargin = (line: string): string => line.slice(margin?.find((each) => line.startsWith(each))?.length);
  const lines = text.split("\n");
  const end = lines.findLastIndex((line) => line !== "" && !isDecoration(line));
  return lines
    .slice(0, end + 1)
    .map(withoutMargin)
    .join("\n");
}
