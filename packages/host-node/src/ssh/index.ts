export type { SshHostKey, SshProviderOptions } from "./options.ts";
export { type SshProvider, sshProvider } from "./provider.ts";
