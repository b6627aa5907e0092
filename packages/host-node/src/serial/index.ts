export type { SerialProviderOptions } from "./options.ts";
export { serialProvider } from "./provider.ts";
