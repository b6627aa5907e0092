export type {
  ExtensionTerminalApi,
  TerminalSessionEvent,
  TerminalSessionHandle,
  TerminalSessionRequest,
  UploadFile,
  UploadOptions,
} from "@pstdio/contract";
export { type BridgeSession, createTerminalSessionBridge, type TerminalSessionBridge } from "./bridge.ts";
export { createGuestHost, type GuestHost } from "./guest-host.ts";
