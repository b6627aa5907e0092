import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { sessionCommand, UsageError } from "../command.ts";
import { sendInput } from "../short-calls.ts";

export const sendCommand = sessionCommand("send", "Paste text, and press Enter")
  .argument("[text]", "The default is standard input")
  .option("-n, --no-enter", "Only paste")
  .action(async (id, given, options) => {
    const text = given ?? (await standardInput());
    await sendInput(options, id, async (handle) => {
      if (text) await handle.paste(text);
      if (options.enter) await handle.key("enter");
    });
  });

/** Reads standard input, and drops a byte order mark and the last line ending, which would be a second Enter. */
async function standardInput(): Promise<string> {
  if (process.stdin.isTTY) throw new UsageError("text is needed, as an argument or piped in");
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    length += chunk.length;
    if (length > MAX_QUEUED_INPUT_BYTES) throw new Error(`the text may be at most ${MAX_QUEUED_INPUT_BYTES} bytes`);
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)).replace(/\r?\n$/, "");
  } catch {
    throw new Error("standard input is not UTF-8 text");
  }
}
