// A host on loopback, where each token is an app of its own. It answers each line of input with its peak memory.
import { createInterface } from "node:readline";
import { createNodeHost, serve } from "@pstdio/host-node";

const capabilities = ["system.console", "terminal.session", "terminal"];
const host = createNodeHost({
  approver: () => "once",
  env: { PATH: process.env.PATH, SHELL: "/bin/sh" },
  ...JSON.parse(process.argv[2]),
});
const server = await serve(host, {
  authenticate: async (appId) => ({ appId, capabilities, terminalCommandPrefixes: ["cat"] }),
});
console.log(server.url);
for await (const _ of createInterface(process.stdin)) console.log(process.resourceUsage().maxRSS * 1024);
await server.close();
await host.dispose();
