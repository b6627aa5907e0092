// The host's page. It holds the token and relays the frame's messages, so the frame never sees the token.
import { relay } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";
import { connectToServer, serverTransport } from "@pstdio/sdk";

const token = location.hash.slice(1);
const frame = document.querySelector("iframe");

// Try the token first and show a refusal here, since the frame would see only that its parent does not answer.
async function start() {
  const trial = connectToServer(location.origin, { token });
  await trial.call("environment.get", {}).finally(() => trial.close());
  relay(frameTransport(frame, "/app.html"), serverTransport(location.origin, { token }));
}

start().catch(() => {
  const text = "The server refused this page. Open the whole address that it printed, with the part after #.";
  frame.replaceWith(Object.assign(document.createElement("p"), { role: "alert", textContent: text }));
});
addEventListener("hashchange", () => location.reload());
