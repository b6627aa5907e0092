export { approvalDialog } from "../approval/dialog.ts";
export { consoleBridge } from "../session/console-bridge.ts";
export type { TerminalRequest } from "../session/request.ts";
export type * from "../view/options.ts";
export { darkTerminalTheme, lightTerminalTheme, resolveTerminalTheme, type TerminalTheme } from "../view/themes.ts";
export { createTerminalView, type TerminalControls, type TerminalView } from "../view/view.ts";
export { type ConnectOptions, connectTerminal } from "./connect-terminal.ts";
export { installGlobal, type TerminalGlobal } from "./install-global.ts";
export { type MountedTerminal, type MountOptions, mount } from "./mount.ts";
