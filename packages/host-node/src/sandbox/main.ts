// This is the adapter's entry point. It runs as process 1 of a sandbox, and talks to the host on stdin and stdout.
import { serveProvider } from "@pstdio/host";
import { createPeer } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";
import { currentPlatform } from "../platform/current.ts";
import { loadLibc } from "../platform/libc.ts";
import { ptyProvider } from "../pty/provider.ts";

const PR_SET_DUMPABLE = 4;

if (process.pid !== 1) throw new Error("The sandbox's adapter is started by sandboxProvider, not by hand");

// The platform tries out the kernel's evidence on this process, which an ordinary user cannot do after the next step.
currentPlatform();
// The kernel ends the sandbox by killing this process when the host dies. A program could turn that off if it could
// debug this process, so shut out both ptrace and Node's inspector, which SIGUSR1 would start.
loadLibc().func("int prctl(int, ...)")(PR_SET_DUMPABLE, "unsigned long", 0);
process.on("SIGUSR1", () => {});
// Otherwise `pkill node`, meant for a dev server, would end every session.
process.title = "pstdio-sandbox";

const peer = createPeer(streamTransport({ input: process.stdin, output: process.stdout }));
serveProvider(ptyProvider(), peer);
void peer.closed.then(() => process.exit(0));
