import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { assembleHost } from "../../../host/src/host.ts";
import { inlineScreens } from "../../../host/src/screen/inline-screens.ts";
import { ScreensLost } from "../../../host/src/screen/screens.ts";
import { stateFolder } from "../support/background.ts";
import { localHost } from "../support/local-sessions.ts";

const approver = async () => "once";
const terminalOn = (host) =>
  createTerminalClient(host.connect({ appId: "app", capabilities: ["terminal"] }).peer).terminal;

const show = (handle) =>
  new Promise((resolve, error) => {
    const top = (top) => resolve({ view, ...top });
    const view = handle.view({ reset() {}, write() {}, resize() {}, exit() {}, error, top });
    onTestFinished(view.dispose);
  });

/** Prints `before` lines, clears, and prints `after` more. The echo of Enter keeps one more line. */
async function clearedBetween(host, before, after) {
  const script = `seq ${before}; printf 'kept'; read line; seq ${after}; printf 'the end'; read line`;
  const handle = await terminalOn(host).spawn("sh", { args: ["-c", script], cols: 80, rows: 24 });
  await handle.waitFor({ text: "kept" });
  await (await show(handle)).view.clear();
  await handle.write("\r");
  await handle.waitFor({ text: "the end" });
  return handle;
}

async function expectCleared(handle, after) {
  const { keptRows, readOlder } = await show(handle);
  if (after < 1000) return expect([keptRows, readOlder]).toEqual([after + 2, undefined]);
  expect(await readOlder(10_000)).toMatchObject({ text: expect.stringMatching(/^kept\r\n1\r\n/), isWhole: true });
}

// Past 1 MiB, a session's last screen is stored, and is not drawn from its history.
test.for([
  [2000, 0],
  [2000, 3],
  [2000, 1500],
  [170_000, 3],
  [170_000, 1500],
])("a clear between %i and %i lines lasts through the host's restart", async ([before, after]) => {
  const options = { approver, stateDir: stateFolder() };
  const host = localHost(options);
  const handle = await clearedBetween(host, before, after);
  await handle.kill();
  await host.dispose();
  await expectCleared(await terminalOn(localHost(options)).reattachSession(handle.id, { includeEnded: true }), after);
});

test.for([3, 1500])("a clear before %i lines lasts through the loss of the screens' thread", async (after) => {
  let thread = 0;
  function open(...args) {
    const [ask, own] = [inlineScreens.open(...args), thread];
    return (...question) => (own === thread ? ask(...question) : Promise.reject(new ScreensLost("lost", false)));
  }
  const host = assembleHost({ provider: ptyProvider(), approver }, { screens: { open } });
  onTestFinished(() => host.dispose());
  const handle = await clearedBetween(host, 2000, after);
  thread++;
  await expectCleared(handle, after);
});

test.for([
  [2000, "has ended"],
  [170_000, "has ended"],
  [2000, "was read back"],
])("a clear of %i lines in a session that %s lasts through the host's restart", async ([lines, when]) => {
  const options = { approver, stateDir: stateFolder() };
  let host = localHost(options);
  let handle = await terminalOn(host).spawn("sh", { args: ["-c", `seq ${lines}; printf kept; read line`] });
  const restart = async () => {
    await host.dispose();
    host = localHost(options);
    handle = await terminalOn(host).reattachSession(handle.id, { includeEnded: true });
  };
  await handle.waitFor({ text: "kept" });
  await handle.kill();
  if (when === "was read back") await restart();
  await (await show(handle)).view.clear();
  await restart();
  expect(await show(handle)).toMatchObject({ keptRows: 1 });
});
