import { signalName } from "../arguments.ts";
import { sessionCommand } from "../command.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const signalCommand = sessionCommand("signal", "Send one signal to a session's foreground job")
  .argument("<signal>", "Such as SIGUSR1 or TERM", signalName)
  .action((id, signal, options) =>
    withTerminal(options, async (terminal) => (await findRunning(terminal, id)).signal(signal)),
  );
