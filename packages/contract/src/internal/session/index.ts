// The rules of a session's life that the host shares with providers and clients.

export type { SessionMethod } from "../../schemas/driving.ts";
export * from "./added-fields.ts";
export * from "./backlog.ts";
export * from "./end-program.ts";
export * from "./immutable-chunks.ts";
export * from "./listening.ts";
export type * from "./parsed.ts";
export * from "./route.ts";
