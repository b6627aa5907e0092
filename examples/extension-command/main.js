import { createNodeHost } from "@pstdio/host-node";
import { runTask } from "./extension.js";

const given = process.argv.slice(2);
const command = given.length ? given : ["node", "--print", "({ columns: process.stdout.columns })"];

const host = createNodeHost();
try {
  const { code, signal } = await host.invoke((ctx) => runTask(ctx, command, (chunk) => process.stdout.write(chunk)));
  console.log(`Ended with ${signal ?? code}`);
  process.exitCode = code ?? 1;
} finally {
  await host.dispose();
}
