import { createConsoleClient } from "@pstdio/console-client";
import { createHost } from "@pstdio/host";
import { startAdapter } from "./start-adapter.js";

const { peer, provider } = startAdapter();
const host = createHost({ provider });
try {
  const client = createConsoleClient(host.connect({ appId: "example", capabilities: ["system.console"] }).peer);
  const { binding } = await client.environment.get();
  const shell = await client.console.open({ binding, cols: 100, rows: 30 });
  await shell.write('echo "A shell under Python, sized $(stty size)"; exit\n');
  for await (const chunk of shell) process.stdout.write(chunk);
  await shell.close();
} finally {
  await host.dispose();
  peer.close();
}
