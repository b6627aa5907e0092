export { adapterExit, adapterForeground, adapterMethods, channelMembers } from "./adapter.ts";
export { grant } from "./approvals.ts";
export type { MethodDeclaration } from "./declaration.ts";
export { sessionRequest, signalName, socketMessage, terminalSize } from "./extensions.ts";
export { farKeeperOption, farMethods } from "./far-keeper.ts";
export { hostMethods, hostNotifications } from "./methods.ts";
export { parse } from "./parse.ts";
export { execRecord, outputStream, timelineEntry } from "./results.ts";
export { uploadedPath } from "./uploads.ts";
