import type { Explanation } from "@pstdio/contract";
import { sessionState } from "./conditions.ts";
import type { Source } from "./decide.ts";
import type { DriverState } from "./state.ts";

/** What each source has seen, when it says that the program is working and when it says that it is waiting. */
const SEEN: Record<Source, { working?: string; waiting?: string }> = {
  ownInput: { working: "it has input that it has not read yet" },
  report: { working: "it has not reported the end of its work", waiting: "it has reported so" },
  marks: { waiting: "the shell has marked its prompt" },
  hint: { working: "it shows a busy hint" },
  agent: {
    working: "the agent has just drawn, or has yet to show its hint",
    waiting: "the agent is at its input box or a dialog",
  },
  prompt: { waiting: "the prompt that its profile names is back" },
  kernel: {
    working: "the kernel shows that it is not just reading its terminal",
    waiting: "the kernel shows that it is reading its terminal",
  },
  shape: { waiting: "the screen shows a place for input and is still" },
};

/** The state in words. Call it on a state that is past `"finishing"`. */
export function explain(state: DriverState): Explanation {
  const profile = state.program.profile.name ?? null;
  const told = (phase: Explanation["phase"], evidence: Source | null, text: string): Explanation => ({
    phase,
    evidence,
    profile,
    text: `${text}${profile ? ` (profile ${JSON.stringify(profile)})` : ""}.`,
  });
  const { phase } = state;
  if (phase.kind === "ended") return told("ended", null, "The program has exited");
  if (phase.kind === "starting") return told("starting", "agent", "The agent is starting, and cannot take a task yet");
  const { waiting } = sessionState(state);
  if (waiting === "unsupported")
    return told("unknown", null, "Nothing shows whether the program is working or waiting");
  if (waiting && phase.kind === "waiting")
    return told("waiting", phase.because, `The program is waiting for input, because ${SEEN[phase.because].waiting}`);
  const because = phase.kind === "working" ? phase.because : "ownInput";
  return told("working", because, `The program is working, because ${SEEN[because].working}`);
}
