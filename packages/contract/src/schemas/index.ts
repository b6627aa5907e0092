export { adapterExit, adapterMethods } from "./adapter.ts";
export { grant } from "./approvals.ts";
export { sessionRequest, signalName, socketMessage, terminalSize } from "./extensions.ts";
export { hostMethods, hostNotifications } from "./methods.ts";
export { parse } from "./parse.ts";
