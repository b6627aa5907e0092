import { localTerminal } from "@pstdio/host-node";

export async function POST() {
  const terminal = localTerminal();
  const shell = await terminal.spawn("bash");
  const { output } = await shell.run("echo $((6 * 7))");
  await terminal.dispose();
  return new Response(output);
}
