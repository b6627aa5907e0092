import { createPeer } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";

const holder = document.body.appendChild(document.createElement("div"));
const iframe = document.createElement("iframe");
iframe.sandbox.add("allow-scripts");

window.calls = [];
window.holder = holder;
window.load = (src, { attachLater = false } = {}) => {
  const attach = () => iframe.isConnected || holder.attachShadow({ mode: "open" }).append(iframe);
  if (!attachLater) attach();
  window.peer = createPeer(frameTransport(iframe, src));
  window.peer.handle("hello", ({ from }) => window.calls.push(from));
  attach();
};
