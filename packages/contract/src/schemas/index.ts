export { adapterExit, adapterMethods } from "./adapter.ts";
export { sessionRequest, signalName, terminalSize } from "./extensions.ts";
export { grant } from "./grant.ts";
export { hostMethods, hostNotifications } from "./methods.ts";
export { parse } from "./parse.ts";
export { socketMessage } from "./server.ts";
