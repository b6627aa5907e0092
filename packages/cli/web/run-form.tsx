import { messageOf } from "@pstdio/rpc/internal/errors";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { type ReactElement, useState } from "react";
import { split } from "shlex";

/** Asks the host to `spawn` a program. It is not a `<form>`, which a sandboxed frame may not submit. */
export function RunForm({ terminal }: { terminal: TerminalApi }): ReactElement {
  const [line, setLine] = useState("node");
  const [status, setStatus] = useState("Runs a program with arguments, and no shell, once you approve it.");

  async function run(): Promise<void> {
    try {
      const [program, ...args] = split(line);
      if (!program) return setStatus("Type a program's name first.");
      setStatus("Waiting for your answer…");
      const session = await terminal.spawn(program, { args });
      session?.detach();
      setStatus(session ? "Started. Open it under Sessions." : "You denied it, so nothing ran.");
    } catch (error) {
      setStatus(messageOf(error));
    }
  }

  return (
    <div className="run">
      <input
        aria-label="Command"
        spellCheck={false}
        autoCapitalize="off"
        value={line}
        onChange={(event) => setLine(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.repeat && run()}
      />
      <button type="button" onClick={run}>
        Ask to run
      </button>
      <output>{status}</output>
    </div>
  );
}
