// The example extension. It runs in a sandboxed frame with no network and no token: all it has is its parent.
import { connectToParent } from "@pstdio/rpc/frame";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { TerminalPanel } from "@pstdio/ui/terminal";
import type { ReactElement } from "react";
import { createRoot } from "react-dom/client";
import { RunForm } from "./run-form.tsx";

const peer = connectToParent();
const { terminal } = createTerminalClient(peer);
// Without the capability, the panel asks for a `terminal.session` all the same, to show the host's refusal.
const source = new URLSearchParams(location.search).has("ungranted") ? { peer } : { terminal };

function Extension({ shellIds }: { shellIds: string[] }): ReactElement {
  return (
    <div className="extension">
      <TerminalPanel
        {...source}
        shellIds={shellIds}
        theme="auto"
        onLink={(url) => parent.postMessage({ openLink: url }, "*")}
      />
      <RunForm terminal={terminal} />
    </div>
  );
}

// The frame has no storage in which to remember its tabs, so it asks the host for the shells that it left running.
void terminal
  .listSessions()
  .catch(() => [])
  .then((sessions) => {
    const shellIds = sessions.flatMap(({ id, live, inMemory }) => (live && inMemory ? [id] : [])).reverse();
    createRoot(document.getElementById("root") as HTMLElement).render(<Extension shellIds={shellIds} />);
  });
