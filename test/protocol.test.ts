import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createConsoleClient } from "@pstdio/console-client";
import { adapterMethods, hostMethods, hostNotifications } from "@pstdio/contract/schemas";
import { createHost, remoteProvider, serveProvider } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { createPeer, jsonTransport } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";

const contract = createRequire(import.meta.url)("@pstdio/contract/schema.json");
const page = readFileSync(new URL("../docs/api/methods.md", import.meta.url), "utf8");
const methods = Object.entries({ ...hostMethods, ...hostNotifications, ...adapterMethods });

const ajv = new Ajv().addSchema(contract, "contract");
function errorsIn(name, value) {
  const validate = ajv.getSchema(`contract#/$defs/${name}`);
  return validate(value) ? [] : validate.errors;
}

/** Two ends of a JSON wire, whose messages go into `traffic` under the names of their schemas. */
function tappedPair(traffic) {
  const listeners = [];
  const calls = new Map();
  return [0, 1].map((side) =>
    jsonTransport({
      listen(listener) {
        listeners[side] = listener;
        return () => {};
      },
      post(message) {
        const { id, method, params, result } = JSON.parse(JSON.stringify(message));
        if (method && !method.startsWith("$/")) traffic.push([`${method}.params`, params ?? {}]);
        if (method?.startsWith("$/stream/") && "end" in params) traffic.push(["exit", params.end]);
        if (method) calls.set(`${side} ${id}`, method);
        else if (result !== undefined) traffic.push([`${calls.get(`${1 - side} ${id}`)}.result`, result]);
        queueMicrotask(() => listeners[1 - side](message));
      },
    }),
  );
}

test.each(methods)("%s is in docs/api/methods.md and in the JSON Schema", (method, parts) => {
  expect(page).toContain(`### \`${method}\``);
  for (const part of ["params", "result"].filter((each) => each in parts))
    expect(ajv.getSchema(`contract#/$defs/${method}.${part}`)).toBeDefined();
});

test("real traffic between a guest, a host and an adapter fits the JSON Schema", async () => {
  const traffic = [];
  const device = createMockProvider();
  device.program("shell", ({ onInput, emit }) => onInput((text) => void emit(text)));
  const [near, far] = tappedPair(traffic).map((transport) => createPeer(transport));
  const probe = async () => ({ reading: "blocked", isRunning: false });
  const open = async (...args) => ({ ...(await device.open(...args)), probe, discardInput() {} });
  serveProvider({ ...device, open }, far);
  await using host = createHost({ provider: remoteProvider(near) });
  const [guestEnd, hostEnd] = tappedPair(traffic);
  const capabilities = ["system.console", "terminal.session", "terminal"];
  const guest = host.accept(hostEnd, { appId: "test", capabilities, terminalCommandPrefixes: ["top"] });
  const peer = createPeer(guestEnd);

  const client = createConsoleClient(peer);
  guest.setVisible(false);
  const line = await client.console.open({ binding: (await client.environment.get()).binding });
  await line.write("é");
  await line.read();
  await line.resize(100, 30);
  await line.close();
  const bridge = createTerminalSessionBridge(createGuestHost(peer));
  const session = await bridge.openSession({ cols: 80, rows: 24, command: ["top"], env: { A: "b" } });
  session.write(Uint8Array.of(0, 255));
  await session.kill();
  const { id } = await peer.call("terminal.spawn", { program: "top" });
  await peer.call("terminal.key", { id, name: "ctrl+c" });
  await peer.call("terminal.state", { id });
  await peer.call("terminal.signal", { id, signal: "SIGTERM" });
  device.program("top -b", ({ inputEnded, exit }) => inputEnded.then(() => exit()));
  const input = { start: new Uint8Array(512), size: 513 };
  await Promise.all([
    peer.call("terminal.exec", { id: "a", command: "top -b", input, stderr: "separate" }),
    peer.call("terminal.feed", { id: "a", data: Uint8Array.of(1) }),
  ]);

  expect(traffic.flatMap(([name, value]) => errorsIn(name, value))).toEqual([]);
  const seen = traffic.map(([name]) => name);
  const expected = methods.map(([method]) => method).filter((name) => /^(adapter|console|environment)\./.test(name));
  for (const method of [...expected, "terminal.session"]) expect(seen).toContain(`${method}.params`);
  expect(seen).toContain("exit");
});

test.each([
  ["console.open.params", { binding: "b", cols: 501 }],
  ["console.write.params", { id: "a", data: "AA==" }],
  ["console.read.result", { chunk: { $bytes: "not base64" } }],
  ["terminal.session.params", { operation: "explode" }],
  ["adapter.open.result", { resizable: "yes" }],
  ["terminal.key.params", { id: "a", name: "up", repeat: 2 }],
])("the JSON Schema refuses a bad %s", (name, value) => {
  expect(errorsIn(name, value)).not.toEqual([]);
});

test("the JSON Schema allows fields that it does not know", () => {
  expect(errorsIn("adapter.open.result", { resizable: true, killable: true, colour: "red" })).toEqual([]);
});
