import type { Profile } from "./profile.ts";

/** A pager takes text only in a search, or after a key such as `!` has opened its command line. */
const takesText = /(?:^|\n)[/?!&][^\n]*$/;

export const pagerByName: Profile = {
  name: "pager",
  processes: ["less", "more", "most", "pager", "pg", "man", "info", "w3m"],
  takesText,
};

/** Behind a relay, inside a multiplexer or built into a debugger, a pager shows only by its prompt. */
export const pagerByScreen: Profile = {
  name: "pager",
  shows: /\n:$|\(END\)[^\n]*$|\n-+ ?(?:More|Type <RET>)[^\n]*$/i,
  takesText,
};
