import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { resolveTerminalTheme, Terminal } from "@pstdio/ui/terminal";
import { type ReactElement, useState } from "react";
import { useTheme } from "./use-theme.ts";

/** The user's shell in the system's colours, above a bar that names the running program and can restart the shell. */
export function Shell({ bridge }: { bridge: TerminalSessionBridge }): ReactElement {
  const theme = useTheme();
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
          autoFocus={restarts > 0}
          confirmPaste
          onLink={(url) => parent.postMessage({ openLink: url }, "*")}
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
