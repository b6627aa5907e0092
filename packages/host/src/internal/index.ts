// The seams that pstdio's own hosts, the Node host and the mock, replace. Any release may change them.
export { type AllowedStore, allowedKey, memoryAllowed } from "../approvals/allowed.ts";
export { type Clock, settlesWithin, systemClock } from "../clock.ts";
export { memoryStore } from "../history/memory-store.ts";
export type * from "../history/store.ts";
export { execCapOf, timelineCapOf } from "../history/store.ts";
export { type AssembledHost, assembleHost, type HostSeams } from "../host.ts";
export { serveGuestLines } from "../keeper/far/guest-lines.ts";
export type { Keeper } from "../keeper/keeper-link.ts";
export { safeLogger } from "../logger.ts";
export { type AskScreen, type Screens, ScreensLost } from "../screen/screens.ts";
export { UPLOAD_RECEIVER } from "../session/upload-folder.ts";
export { type Claim, Share } from "../share.ts";
export { planInjection } from "../shells/injection.ts";
export { startWithHooks } from "../shells/mark-shell.ts";
