import { createTerminalClient } from "@pstdio/sdk/terminal";
import { show } from "./page.ts";

/** Shows a `spawn` session to a guest that holds `capabilities`. */
async function showShared(capabilities, options) {
  const clientWith = (held) =>
    createTerminalClient(mock.connect({ appId: "a", capabilities: held, terminalCommandPrefixes: ["prog"] }).peer);
  const { id } = await clientWith(["terminal"]).terminal.spawn("prog");
  const session = await clientWith(capabilities).terminal.reattachSession(id);
  return show("height: 300px", { bridge: undefined, session, ...options });
}

/** A file whose second piece cannot be read until `proceed` is called. */
function slowFile(name) {
  const file = new File([new Uint8Array(200_000)], name);
  const allowed = new Promise((proceed) => Object.assign(window, { proceed }));
  const slice = (start, end) => ({
    arrayBuffer: () =>
      Promise.resolve(start && allowed).then(() => Blob.prototype.slice.call(file, start, end).arrayBuffer()),
  });
  return Object.assign(file, { slice });
}

function send(type, files, text) {
  const data = new DataTransfer();
  for (const file of files) data.items.add(file);
  if (text) data.setData("text/plain", text);
  const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  view.xterm.textarea.dispatchEvent(type === "drop" ? new DragEvent(type, init) : new ClipboardEvent(type, init));
}

Object.assign(window, { showShared, slowFile, send });
