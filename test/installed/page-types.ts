// Compiled with the DOM's types alone, and with every declaration checked.
import { createConsoleClient } from "@pstdio/console-client";
import { connectToServer } from "@pstdio/sdk";
import { createGuestHost } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { connectTerminal } from "@pstdio/ui/dom";

const peer = connectToServer(location.origin);
export const clients = [createConsoleClient(peer), createGuestHost(peer), connectTerminal(document.body)];

// @ts-expect-error: this passes only if the types that come from the schemas were lost.
export const wrong: Promise<number[]> = createTerminalClient(peer).terminal.listSessions();
