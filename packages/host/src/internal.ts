// Shared between pstdio's own packages. Not public API: any release may change it.
export { type AllowedStore, allowedKey } from "./approvals/allowed.ts";
export { type Clock, settlesWithin, systemClock } from "./clock.ts";
export { assembleHost, type HostSeams } from "./host.ts";
export { type AskScreen, inlineScreens, type Screens } from "./screen/screens.ts";
export type { Keeper } from "./terminal/keeper.ts";
export type * from "./terminal/store.ts";
