import type { Profile } from "./profile.ts";

/** In vi, letters are commands unless it says that it is inserting, or the cursor is on its command line. */
export const vi: Profile = {
  name: "vi",
  processes: /^(?:n?vim?|view|vim\.\w+|vimdiff)$/,
  looksLike: /^~\n~$/m,
  takesText: /\n[:/?][^\n]*$/,
  typesWhile: /^-- (?:INSERT|REPLACE|TERMINAL) --/m,
};

/** These editors always take text, though they show no field. They are known by their rows of shortcuts. */
export const modelessEditor: Profile = {
  name: "editor",
  typesWhile: /\^X\s+Exit\b|^-[U1=-][-UT:*%]{2,}/m,
};
