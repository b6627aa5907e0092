export type * from "./approvals.ts";
export type * from "./driving.ts";
export type * from "./exec.ts";
export type * from "./extensions.ts";
export * from "./limits.ts";
export type * from "./methods.ts";
export { pipeOutput } from "./pipe-output.ts";
export type * from "./profile.ts";
export type * from "./provider.ts";
