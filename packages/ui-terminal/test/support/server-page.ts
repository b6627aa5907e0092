import { connectTerminal } from "@pstdio/ui/dom";

const options = JSON.parse(new URLSearchParams(location.search).get("options") ?? "{}");
window.errors = [];
window.views = [...document.querySelectorAll("div")].map((element) =>
  connectTerminal(element, { renderer: "dom", onError: ({ message }) => errors.push(message), ...options }),
);
window.connectTerminal = connectTerminal;
