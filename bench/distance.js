import { createConsoleClient } from "@pstdio/console-client";
import { createNodeHost } from "@pstdio/host-node";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { checkArrived, textFile } from "./measure.js";

const START = 0x01;

/** Counts and times what follows the start mark. */
function meter({ path, bytes }) {
  let [got, began] = [0, undefined];
  return {
    command: `stty -opost; printf '\\1'; exec cat ${path}`,
    add(chunk) {
      if (began !== undefined) got += chunk.length;
      else if (chunk.includes(START)) [got, began] = [chunk.length - chunk.indexOf(START) - 1, performance.now()];
    },
    speed() {
      checkArrived(got, bytes);
      return bytes / 1000 / (performance.now() - began);
    },
  };
}

export async function* distance() {
  process.env.SHELL = "/bin/sh";
  const host = createNodeHost();
  const [near, far] = memoryPair({ latencyMs: 25 });
  host.accept(near, { appId: "bench", capabilities: ["system.console", "terminal.session"] });
  const peer = createPeer(far);

  const pulled = meter(textFile(5));
  const client = createConsoleClient(peer);
  const line = await client.console.open(await client.environment.get());
  await line.write(`${pulled.command}\n`);
  for await (const chunk of line) pulled.add(chunk);
  yield ["A console over a 50 ms round trip", "MB/s", { pstdio: pulled.speed() }];

  const pushed = meter(textFile(20));
  const request = { command: ["sh", "-c", pushed.command], cols: 80, rows: 24 };
  const session = await createTerminalSessionBridge(createGuestHost(peer)).openSession(request);
  session.onData(pushed.add);
  await new Promise(session.onExit);
  yield ["A bridge session over a 50 ms round trip", "MB/s", { pstdio: pushed.speed() }];
  await host.dispose();
}
