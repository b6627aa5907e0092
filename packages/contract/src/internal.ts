// Shared between pstdio's own packages. Not public API: any release may change it.
export type * from "./adapter.ts";
export { Backlog } from "./backlog.ts";
export { boundCostlyOutput } from "./costly-output.ts";
export { endProgram } from "./end-program.ts";
export { toKeep } from "./given-away.ts";
export { callHandler, Handlers } from "./handlers.ts";
export { INPUT_PIECE_LENGTH, inputBytes, pieces } from "./input-bytes.ts";
export { disarmPaste, PASTE_END, PASTE_START } from "./paste.ts";
export type { SessionMethod } from "./schemas/driving.ts";
export { screenText } from "./screen-text.ts";
export { fromCharacterStart, textOf, WholeCharacters } from "./whole-characters.ts";
