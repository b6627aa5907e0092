// Serves the page with Vite's `createServer` or `preview`, and the terminal on that same server.
import { createNodeHost, serve } from "@pstdio/host-node";
import { createServer, preview } from "vite";

const address = { host: "127.0.0.1", port: 0 };
const site = await { createServer, preview }[process.argv[2]]({ server: address, preview: address });
await site.listen?.();
const authorize = () => ({ appId: "vite", capabilities: ["terminal", "terminal.session"] });
console.log(`Open ${(await serve(createNodeHost(), { server: site.httpServer, authorize })).url}`);
