/** An extension's command: runs a program on a terminal, passes on its output, and resolves its exit. */
export async function runTask(ctx, command, print) {
  if (!ctx.terminal) throw new Error("This host cannot run programs");
  const session = ctx.terminal.openSession({ command, cols: 100, rows: 30 });
  for await (const event of session.events()) {
    if (event.kind === "data") print(event.chunk);
    if (event.kind === "error") throw new Error(event.message); // The host kills what a command leaves open.
    if (event.kind === "exit") return { code: event.code, signal: event.signal };
  }
}
