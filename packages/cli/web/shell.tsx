import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { resolveTerminalTheme, Terminal } from "@pstdio/ui/terminal";
import { type ReactElement, useState, useSyncExternalStore } from "react";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function onSchemeChange(changed: () => void): () => void {
  prefersDark.addEventListener("change", changed);
  return () => prefersDark.removeEventListener("change", changed);
}

/** The user's shell in the system's colours, over a bar that names the running program and can start afresh. */
export function Shell({ bridge, autoFocus }: { bridge: TerminalSessionBridge; autoFocus: boolean }): ReactElement {
  const theme = useSyncExternalStore(onSchemeChange, () => (prefersDark.matches ? "dark" : "light"));
  const [restarts, setRestarts] = useState(0);
  const [title, setTitle] = useState("");

  function restart(): void {
    setTitle("");
    setRestarts(restarts + 1);
  }

  return (
    <div className="shell">
      <div className="shell-screen" style={{ background: resolveTerminalTheme(theme).background }}>
        <Terminal
          key={restarts}
          bridge={bridge}
          theme={theme}
          autoFocus={autoFocus || restarts > 0}
          onTitleChange={setTitle}
          onSessionExit={() => setTitle("")}
        />
      </div>
      <div className="shell-bar">
        <span>{title}</span>
        <button type="button" onClick={restart}>
          Restart shell
        </button>
      </div>
    </div>
  );
}
