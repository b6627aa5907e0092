import { createNodeHost } from "@pstdio/host-node";
import { sendLine } from "./app.js";

const host = createNodeHost();
try {
  const { peer } = host.connect({ appId: "example", capabilities: ["system.console"] });
  await sendLine(peer, 'echo "A console, sized $(stty size)"; exit', (chunk) => process.stdout.write(chunk));
} finally {
  await host.dispose();
}
