import type { Profile } from "./profile.ts";

/** Node's REPL. Every program written for Node has the same process name, so the REPL is known by its greeting. */
export const node: Profile = {
  name: "node",
  shows: /Welcome to Node\.js v[^\n]*\n[^\n]*\n> $/,
  prompts: ["> ", "... ", "| "],
  promptless: /\/\/ Entering editor mode.*(?:\n(?!> ).*)*$/,
  textGapMs: 0,
  pasteGapMs: 0,
};
