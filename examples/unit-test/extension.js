/** An extension's command: runs `deploy`, confirms when it asks, and throws unless it succeeds. */
export async function deploy(ctx, target) {
  const session = ctx.terminal.openSession({ command: ["deploy", target], cols: 80, rows: 24 });
  const decoder = new TextDecoder();
  let output = "";
  for await (const event of session.events()) {
    if (event.kind === "data") {
      output += decoder.decode(event.chunk, { stream: true });
      if (output.endsWith("Continue? ")) session.write("y\r");
    }
    if (event.kind === "error") throw new Error(`Could not deploy: ${event.message}`);
    if (event.kind === "exit" && event.code !== 0) throw new Error(`deploy failed: ${output}`);
  }
}
