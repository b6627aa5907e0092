// Shared between pstdio's own packages. Not public API: any release may change it.
export { type AllowedStore, allowedKey, memoryAllowed } from "./approvals/allowed.ts";
export { type Clock, settlesWithin, systemClock } from "./clock.ts";
export { type AssembledHost, assembleHost, type HostSeams } from "./host.ts";
export { type AskScreen, inlineScreens, type Screens } from "./screen/screens.ts";
export type { Keeper } from "./terminal/keeper.ts";
export { memoryStore } from "./terminal/memory-store.ts";
export type * from "./terminal/store.ts";
