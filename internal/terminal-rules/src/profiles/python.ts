import type { Profile } from "./profile.ts";

/** Python's REPL. A script has the same process name, so the REPL is also known by its prompt. */
export const python: Profile = {
  name: "python",
  processes: /^(?:python|pypy)[\d.t]*$/i,
  shows: /(?:^|\n)>>> $/,
  prompts: [">>> ", "... "],
  endsBlockWithEmptyLine: true,
  textGapMs: 0,
  pasteGapMs: 0,
};
