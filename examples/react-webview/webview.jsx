import { connectToParent } from "@pstdio/rpc/frame";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { Terminal } from "@pstdio/ui/terminal";
import { useState } from "react";
import { createRoot } from "react-dom/client";

// Made once: a new bridge starts a new session.
const bridge = createTerminalSessionBridge(createGuestHost(connectToParent()));

function Shell() {
  const [title, setTitle] = useState("Starting");
  return (
    <>
      <h1>{title}</h1>
      <Terminal
        bridge={bridge}
        onTitleChange={setTitle}
        onSessionExit={({ code, signal }) =>
          setTitle((signal ?? code) === null ? "Ended" : `Ended with ${signal ?? code}`)
        }
        style={{ height: 400 }}
      />
    </>
  );
}

createRoot(document.getElementById("root")).render(<Shell />);
