// The behaviour on which the host's screen, the views and the clients must agree.
export * from "./command-log.ts";
export * from "./costly-output.ts";
export * from "./focus.ts";
export * from "./gap-notice.ts";
export * from "./in-errors.ts";
export * from "./key-modes.ts";
export * from "./keys.ts";
export * from "./literal-pattern.ts";
export * from "./notifications.ts";
export * from "./paste.ts";
export * from "./resizing.ts";
export * from "./scrollback-top.ts";
export * from "./unseen.ts";
export * from "./widths.ts";
export * from "./windows.ts";
