import { connectTerminal } from "@pstdio/ui/dom";

const beside = (name) => new URL(name, location.href);

connectTerminal(document.querySelector("main"), { path: beside("v1/terminal").pathname });

new WebSocket(beside("greeting")).addEventListener("message", ({ data }) => {
  document.querySelector("output").textContent = data;
});
