import type { Foreground } from "@pstdio/contract";
import { builtInProfiles, type Profile } from "@pstdio/terminal-rules/profiles";
import type { ScreenSummary } from "../screen/summary.ts";
import type { DriverState, Setup } from "./state.ts";

const NO_PROFILE: Profile = {};
/** How much of the text above a prompt is searched for a greeting. */
const GREETING_CHARS = 400;

/** The profile of the program that has the terminal. It keeps the stage of `before` while the profile stays the same. */
export function programFor(
  { program, profile: own }: Setup,
  foreground: Foreground | undefined,
  summary?: ScreenSummary,
  before?: DriverState["program"],
): DriverState["program"] {
  const known = [own ?? NO_PROFILE, ...builtInProfiles()];
  const named = (name = ""): Profile | undefined => known.find(({ processes }) => processes?.includes(name));
  // The spawned program may be a script, whose process has the name of its interpreter.
  const spawned = foreground?.isJob ? undefined : own && !own.processes ? own : named(program);
  const byName = spawned ?? named(foreground?.name);
  // A relay's name says nothing of the program behind it, which the screen may still give away.
  const byScreen = summary && (!byName || byName.kind === "relay") ? greetedOn(summary, before?.profile) : undefined;
  const profile = byScreen ?? byName ?? NO_PROFILE;
  if (profile === before?.profile) return before;
  return { profile, stage: profile.kind === "agent" ? "starting" : "started" };
}

/** The REPL that has greeted, for as long as no other prompt or interface shows. */
function greetedOn(
  { text, place, isInterface, beforeCursor = "" }: ScreenSummary,
  before: Profile | undefined,
): Profile | undefined {
  const isOwnLine = before?.prompts?.some((prompt) => beforeCursor.startsWith(prompt));
  if (before?.greeting && !isInterface && (isOwnLine || !place || place === "label")) return before;
  if (place !== "prompt") return undefined;
  const end = text.slice(0, text.lastIndexOf(beforeCursor.trimEnd())).slice(-GREETING_CHARS) + beforeCursor;
  return builtInProfiles().find(({ greeting }) => greeting?.test(end));
}

/** The texts that mean that the program is working. */
export function hintsOf({ busyWhen = [] }: Setup, { busyWhen: own = [] }: Profile): string[] {
  return [...busyWhen, ...own];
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
