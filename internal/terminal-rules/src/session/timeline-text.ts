import type { Actor, ExecRecord, TimelineEntry } from "@pstdio/contract";

/** Who acted. That it was a person is only the app's claim, so the app is always named. */
export const actorText = ({ appId, person }: Actor): string => (person ? `person (${appId})` : appId);

/** An entry in one line, as a recording's marker has it. */
export function entryText({ by, kind, text, exitCode }: TimelineEntry): string {
  return [`${actorText(by)}: ${kind}`, text, exitCode !== undefined && `(exit ${exitCode})`].filter(Boolean).join(" ");
}

export function outcomeText({ outcome, exitCode }: ExecRecord): string {
  return outcome === "exited" && exitCode !== undefined ? `exit ${exitCode}` : outcome.replace("-", " ");
}
