export type { Environment } from "@pstdio/contract";
export { type ConsoleClient, type ConsoleOptions, createConsoleClient } from "./client.ts";
export type { DeviceConsole } from "./device-console.ts";
