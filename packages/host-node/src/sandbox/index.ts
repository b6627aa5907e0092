export type { SandboxProviderOptions } from "./options.ts";
export { type SandboxProvider, sandboxProvider } from "./provider.ts";
