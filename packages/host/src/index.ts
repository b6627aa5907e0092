export type {
  ApprovalAnswer,
  ApprovalRequest,
  Approver,
  Capability,
  Channel,
  Exit,
  Grant,
  OpenRequest,
  Output,
  Provider,
} from "@pstdio/contract";
export { type RemoteProvider, type RemoteProviderOptions, remoteProvider } from "./adapter/remote-provider.ts";
export { serveProvider } from "./adapter/serve-provider.ts";
export type { ExtensionContext } from "./api/extensions/context.ts";
export type { AllowedList, AllowedWord } from "./approvals/allowed.ts";
export { createHost } from "./create-host.ts";
export type { Guest } from "./guest.ts";
export type { Host, HostOptions } from "./host.ts";
export type { HostLimits } from "./limits.ts";
export type { Logger } from "./logger.ts";
export type { SessionActivity } from "./session/sessions.ts";
export { type MarkedShell, markShell } from "./shells/mark-shell.ts";
