"use client";

export { TerminalPanel, type TerminalPanelProps } from "../panel/panel.ts";
export type { TerminalSessionState, TerminalStatus } from "../session/connection.ts";
export type { TerminalRequest } from "../session/request.ts";
export {
  createScriptedTerminalBridge,
  type ScriptedTerminalStep,
  type TerminalScript,
} from "../session/scripted-bridge.ts";
export type * from "../view/options.ts";
export { darkTerminalTheme, lightTerminalTheme, resolveTerminalTheme, type TerminalTheme } from "../view/themes.ts";
export type { TerminalControls } from "../view/view.ts";
export { Terminal, type TerminalProps, type TerminalRef } from "./terminal.ts";
export { type TerminalSessionOptions, useTerminalSession } from "./use-terminal-session.ts";
