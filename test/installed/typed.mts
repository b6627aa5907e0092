import { createHost } from "pstdio/host";
import type { sshProvider } from "pstdio/host-node/ssh";
import { createGuestHost, createTerminalSessionBridge } from "pstdio/sdk/extensions";
import type { TerminalProps } from "pstdio/ui/terminal";

declare const provider: ReturnType<typeof sshProvider>;

const { peer } = createHost({ provider }).connect({ appId: "typed", capabilities: ["terminal.session"] });
export const props: TerminalProps = { bridge: createTerminalSessionBridge(createGuestHost(peer)) };

// @ts-expect-error: this passes only if the types of one library were lost on the way into another.
createGuestHost("not a peer");
