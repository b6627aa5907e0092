import { sessionCommand } from "../command.ts";
import { sendInput } from "../short-calls.ts";

export const typeCommand = sessionCommand("type", "Type text as keys")
  .argument("<text>", "The text to type")
  .action((id, text, options) => sendInput(options, id, (handle) => handle.type(text)));
