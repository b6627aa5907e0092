import { APPROVAL_TIMEOUT_MS } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { type ReactElement, useRef, useState } from "react";
import { split } from "shlex";

function wordsOf(line: string): string[] {
  try {
    return split(line);
  } catch {
    throw new Error("The command has a quote that is not closed, or ends with a backslash.");
  }
}

/** Asks the host to `spawn` a program. It is not a `<form>`, which a sandboxed frame may not submit. */
export function RunForm({ terminal }: { terminal: TerminalApi }): ReactElement {
  const [line, setLine] = useState("node");
  const [status, setStatus] = useState("Runs a program with arguments, and no shell, once you approve it.");
  const isAsking = useRef(false);

  async function ask(): Promise<string> {
    const [program, ...args] = wordsOf(line);
    if (!program) return "Type a program's name first.";
    setStatus("Waiting for your answer…");
    const began = Date.now();
    const session = await terminal.spawn(program, { args });
    session?.detach();
    if (session) return "Started. It is in the list of sessions.";
    // A prompt that timed out looks just like a denial, so only the time tells them apart.
    return Date.now() - began >= APPROVAL_TIMEOUT_MS
      ? "The question timed out, so nothing ran."
      : "You denied it, so nothing ran.";
  }

  async function run(from: HTMLElement): Promise<void> {
    if (isAsking.current) return;
    isAsking.current = true;
    setStatus(await ask().catch(messageOf));
    isAsking.current = false;
    // After the dialog, the page focuses this frame but no element in it.
    if (document.hasFocus() && document.activeElement === document.body) from.focus();
  }

  return (
    <div className="run">
      <input
        aria-label="Command"
        spellCheck={false}
        autoCapitalize="off"
        value={line}
        onChange={(event) => setLine(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.repeat && run(event.currentTarget)}
      />
      <button type="button" onClick={(event) => event.detail < 2 && run(event.currentTarget)}>
        Ask to run
      </button>
      <output>{status}</output>
    </div>
  );
}
