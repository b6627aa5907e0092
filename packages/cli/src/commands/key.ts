import { sessionCommand } from "../command.ts";
import { invalidAsUsage } from "../sessions.ts";
import { sendInput } from "../short-calls.ts";

export const keyCommand = sessionCommand("key", "Press keys")
  .argument("<key...>", "Such as enter, up, escape or ctrl+c")
  .action((id, keys, options) =>
    sendInput(options, id, async (handle) => {
      for (const key of keys) await handle.key(key).catch(invalidAsUsage);
    }),
  );
