// All that is particular to one program is in this folder, as data. No other source file names such a program.
import { AGENTS } from "./agents.ts";
import { modelessEditor, vi } from "./editors.ts";
import { node } from "./node.ts";
import { pagerByName, pagerByScreen } from "./pagers.ts";
import type { Profile } from "./profile.ts";
import { python } from "./python.ts";
import { relay } from "./relay.ts";

export { AGENTS, type CodingAgent } from "./agents.ts";
export type * from "./profile.ts";
export { editsItsCommandLine, isShell, mayLeadToShell } from "./shells.ts";

export const builtInProfiles = (): Profile[] => [
  ...Object.values(AGENTS),
  vi,
  pagerByScreen,
  pagerByName,
  node,
  python,
  modelessEditor,
  relay,
];

/** The gap that a profile asks for. Without one it is the longest of any, since the program may be one of those. */
export function gapMsOf(profile: Profile, gap: "textGapMs" | "pasteGapMs"): number {
  return profile[gap] ?? Math.max(...builtInProfiles().map((known) => known[gap] ?? 0));
}
