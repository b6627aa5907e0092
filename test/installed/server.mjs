import { spawn } from "node:child_process";
import { createHost, remoteProvider } from "@pstdio/host";
import { serve } from "@pstdio/host-node";
import { createPeer } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";

const adapter = spawn(process.execPath, ["adapter.mjs"], { stdio: ["pipe", "pipe", "inherit"] });
const provider = remoteProvider(createPeer(streamTransport({ input: adapter.stdout, output: adapter.stdin })));
await provider.ready;
const { url, token } = await serve(createHost({ provider }), {
  grant: { appId: "frame", capabilities: ["system.console", "terminal.session"] },
  allowedOrigins: [process.argv[2]],
});
console.log(new URLSearchParams({ url, token }).toString());
