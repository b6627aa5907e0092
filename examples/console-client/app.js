import { createConsoleClient } from "@pstdio/console-client";

/** Sends a line to whichever device the host has bound this app to, and prints all that comes back. */
export async function sendLine(peer, line, print) {
  const client = createConsoleClient(peer);
  const { binding } = await client.environment.get();
  const device = await client.console.open({ binding, cols: 80, rows: 24 });
  try {
    if (device.resizable) await device.resize(100, 30);
    await device.write(`${line}\n`);
    await device.pipeTo(print);
  } finally {
    await device.close();
  }
}
