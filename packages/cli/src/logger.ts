import type { Logger } from "@pstdio/host";

/** Only trouble, and only on standard error: standard output is a command's result, or the MCP protocol. */
export const logger: Logger = { info() {}, warn: console.warn, error: console.error };
