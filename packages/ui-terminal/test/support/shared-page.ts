import { relay } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";
import { connectToServer, serverTransport } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { createTerminalView } from "@pstdio/ui/dom";
import { screenText } from "./mock.ts";

const { url, token } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const connect = (url, token) => createTerminalClient(connectToServer(url, { token })).terminal;
const terminal = connect(url, token);
const views = [];

/** Adds a view of `window.session`, and resolves when it is open. */
function show(width, height, options) {
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = `width: ${width}px; height: ${height}px; float: left; margin: 4px`;
  return new Promise((resolve) => {
    const onSessionOpen = () => resolve();
    const view = createTerminalView(box, { session: window.session, autoFocus: false, onSessionOpen, ...options });
    views.push({ ...view, box });
  });
}

function describeCell(cell) {
  const flags = ["isBold", "isDim", "isItalic", "isUnderline", "isInverse", "isStrikethrough"];
  const colours = [cell.getFgColor(), cell.getBgColor()];
  return [cell.getChars() || " ", cell.getWidth(), ...colours, ...flags.filter((flag) => cell[flag]())].join();
}

/** Every cell of the active buffer, the cursor and the modes. */
function picture({ xterm: { buffer, cols, modes } }) {
  const { type, length, cursorX, cursorY } = buffer.active;
  const cells = Array.from({ length }, (_, y) =>
    Array.from({ length: cols }, (_, x) => describeCell(buffer.active.getLine(y).getCell(x))).join("|"),
  );
  return { type, cursorX, cursorY, modes, cells };
}

function loadApp() {
  const iframe = document.querySelector("iframe") ?? document.createElement("iframe");
  Object.assign(iframe, { sandbox: "allow-scripts", width: 700, height: 400 });
  if (!iframe.isConnected) document.body.append(iframe);
  relay(frameTransport(iframe, "/app"), serverTransport(url, { token }));
}

const texts = () => views.map(({ xterm }) => screenText(xterm));
const sizes = () => views.map(({ xterm }) => `${xterm.cols}x${xterm.rows}`);

Object.assign(window, { connect, terminal, views, show, picture, loadApp, texts, sizes });
