import { resolve } from "node:path";
import { createNodeHost } from "pstdio/host-node";
import { createTerminalClient } from "pstdio/sdk/terminal";

// A plain session has its screen in the worker thread, and a background one runs in the keeper.
for (const capabilities of [["terminal"], ["terminal", "background"]]) {
  const logger = { warn: console.error, error: console.error, info() {} };
  const host = createNodeHost({ stateDir: resolve("state"), logger });
  const { peer } = host.connect({ appId: "installed", capabilities, terminalCommandPrefixes: ["cat"] });
  const session = await createTerminalClient(peer).terminal.spawn("cat");
  await session.write(`${capabilities.at(-1)}\n`);
  const screen = await session.waitFor({ text: capabilities.at(-1) });
  console.log(screen.lines[0]);
  await session.kill();
  await host.dispose();
}
