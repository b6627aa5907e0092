export type { Grant, Guest, Host } from "@pstdio/host";
export type { KeeperOptions } from "./keeper/keeper.ts";
export {
  createNodeHost,
  createTerminalSupervisor,
  localTerminal,
  type NodeHostOptions,
  type TerminalSupervisor,
} from "./node-host.ts";
export { type PtyProviderOptions, ptyProvider } from "./pty/provider.ts";
export type {
  AuthorizeOptions,
  CustomAccess,
  RequestAccess,
  RouteOptions,
  ServeOptions,
  TerminalServer,
  TokenAccess,
} from "./server/options.ts";
export { serve } from "./server/serve.ts";
