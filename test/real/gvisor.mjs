// Takes one turn with the built packages, and prints its result or its error as JSON.
import { localTerminal } from "@pstdio/host-node";

const [method, text, program, ...args] = process.argv.slice(2);
const terminal = localTerminal();
try {
  const handle = await terminal.spawn(program, { args });
  console.log(JSON.stringify(await handle[method](text, { timeoutMs: 30_000 })));
} catch ({ code, message }) {
  console.log(JSON.stringify({ error: code, message }));
} finally {
  await terminal.dispose();
}
