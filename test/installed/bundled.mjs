// Built into one file, with no screen worker beside it.
import { localTerminal } from "@pstdio/host-node";

async function main() {
  const terminal = localTerminal({ logger: { info() {}, warn: console.warn, error: console.error } });
  const shell = await terminal.spawn("bash");
  console.log((await shell.run("echo $((6 * 7))")).output);
  await terminal.dispose();
}
void main();
