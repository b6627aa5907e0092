import { createConsoleClient } from "@pstdio/console-client";
import { connectToParent } from "@pstdio/rpc/frame";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { Terminal } from "@pstdio/ui/terminal";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

const peer = connectToParent();
const client = createConsoleClient(peer);
const bridge = createTerminalSessionBridge(createGuestHost(peer));
createRoot(document.querySelector("main")).render(createElement(Terminal, { bridge, request: { command: ["shout"] } }));

window.exchange = async (bytes) => {
  const { binding } = await client.environment.get();
  const line = await client.console.open({ binding });
  // The device takes a write only once its answer has been read.
  const written = line.write(Uint8Array.from(bytes));
  const answer = [];
  while (answer.length < bytes.length) answer.push(...(await line.read()));
  await written;
  await line.close();
  return answer;
};
