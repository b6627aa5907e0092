import { sessionCommand } from "../command.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const adoptCommand = sessionCommand("adopt", "Let run work in a nested shell, such as one behind ssh").action(
  (id, { stateDir }) => withTerminal({ stateDir }, async (terminal) => (await findRunning(terminal, id)).adoptShell()),
);
