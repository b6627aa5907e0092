import { signalName } from "../arguments.ts";
import { sessionCommand } from "../command.ts";
import { sendInput } from "../short-calls.ts";

export const signalCommand = sessionCommand("signal", "Send one signal to a session's foreground job")
  .argument("<signal>", "Such as SIGUSR1 or TERM", signalName)
  .action((id, signal, options) => sendInput(options, id, (handle) => handle.signal(signal)));
