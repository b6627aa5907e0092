import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { remoteProvider } from "@pstdio/host";
import { createPeer } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";

/** Starts adapter.py. Closing the peer ends it. */
export function startAdapter(python = "python3") {
  const script = fileURLToPath(new URL("adapter.py", import.meta.url));
  const child = spawn(python, [script], { stdio: ["pipe", "pipe", "inherit"] });
  const peer = createPeer(streamTransport({ input: child.stdout, output: child.stdin, codec: "json" }));
  child.on("error", (error) => peer.close(error));
  return { child, peer, provider: remoteProvider(peer) };
}
