import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { localTerminal } from "@pstdio/host-node";
import { sandboxProvider } from "@pstdio/host-node/sandbox";

/** A sandbox for each user, on a folder of their own inside `folder`. It rejects if this machine cannot make one. */
export async function sandboxesFor(users, folder) {
  function sandboxOf(user) {
    const root = join(folder, user);
    mkdirSync(root, { recursive: true });
    return sandboxProvider({ root });
  }
  // A sandbox starts at its first use, so try one now, before anyone has signed in.
  const trial = sandboxOf(users[0]);
  const terminal = localTerminal({ provider: trial });
  try {
    await terminal.exec("true");
  } finally {
    await terminal.dispose();
    await trial.dispose();
  }
  return new Map(users.map((user) => [user, sandboxOf(user)]));
}
