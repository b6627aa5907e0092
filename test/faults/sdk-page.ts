import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";

globalThis.sdk = { connectToServer, createTerminalClient };
