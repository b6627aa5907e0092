import { sessionCommand } from "../command.ts";
import { findRunning, invalidAsUsage, withTerminal } from "../sessions.ts";

export const keyCommand = sessionCommand("key", "Press keys")
  .argument("<key...>", "Such as enter, up, escape or ctrl+c")
  .action((id, keys, options) =>
    withTerminal(options, async (terminal) => {
      const handle = await findRunning(terminal, id);
      for (const key of keys) await handle.key(key).catch(invalidAsUsage);
    }),
  );
