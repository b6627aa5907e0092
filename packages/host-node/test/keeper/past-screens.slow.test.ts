import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { grant, stateFolder } from "../support/background.ts";
import { stdioCommand } from "../support/far.ts";
import { localHost } from "../support/local-sessions.ts";

const WHOLE = { styles: true, scrollback: true };
const SCRIPT = String.raw`
  seq 30000; printf 'counted'; read line
  printf '\033[?1049h\033[H\033[1;32mfull screen'; read line
  printf '\033[?1049l'; seq 200000; printf 'the end'; read line`;

const PLACES = {
  "the host": () => [{ stateDir: stateFolder() }, { ...grant, capabilities: ["terminal"] }],
  "the keeper": () => [{ stateDir: stateFolder() }, grant],
  "a far keeper"() {
    const stateDir = stateFolder();
    const keeper = { command: stdioCommand(stateDir) };
    return [{ provider: { ...ptyProvider({ env: "inherit" }), id: stateDir, keeper } }, grant];
  },
};

test.for(Object.keys(PLACES))("a session in %s has its past screens, live, ended and restarted", async (place) => {
  const [options, guestGrant] = PLACES[place]();
  const start = () => localHost({ approver: async () => "once", ...options });
  const terminalOn = (host) => createTerminalClient(host.connect(guestGrant).peer).terminal;
  const host = start();
  const handle = await terminalOn(host).spawn("sh", { args: ["-c", SCRIPT] });
  const moments = [];
  const expectAll = async (reader) => {
    for (const { at, screen } of moments.toReversed()) expect(await reader.getScreen({ at, ...WHOLE })).toEqual(screen);
  };

  for (const [index, text] of ["counted", "full screen", "the end"].entries()) {
    await handle.waitFor({ text });
    const { seq } = await handle.read({ since: Number.MAX_SAFE_INTEGER });
    moments.push({ at: seq, screen: await handle.getScreen(WHOLE) });
    await expectAll(handle);
    await handle.resize(60 + index, 10 + index);
    await handle.write("\r");
  }
  await handle.waitFor({ exit: true });
  await expectAll(handle);
  await host.dispose();
  const restored = await terminalOn(start()).reattachSession(handle.id, { includeEnded: true });
  await expectAll(restored);
  const { readOlder } = await new Promise((top, error) =>
    restored.view({ reset() {}, write() {}, resize() {}, exit() {}, error, top }),
  );
  const [firstHeld] = (await restored.getScreen(WHOLE)).scrollback;
  expect((await readOlder(2)).text).toBe(`${firstHeld - 2}\r\n${firstHeld - 1}\r\n`);
  await expect(restored.getScreen({ at: 1e9 })).rejects.toMatchObject({ code: "invalid" });
});

test.for(Object.keys(PLACES))(
  "a view of a session in %s gets older lines, clears, and gives the size back",
  async (place) => {
    const [options, guestGrant] = PLACES[place]();
    const host = localHost({ approver: async () => "once", ...options });
    const { terminal } = createTerminalClient(host.connect(guestGrant).peer);
    const handle = await terminal.spawn("sh", { args: ["-c", SCRIPT], cols: 80, rows: 24 });
    await handle.waitFor({ text: "counted" });
    const show = () =>
      new Promise((resolve, error) => {
        const top = (top) => resolve({ view, ...top });
        const view = terminal.viewSession(handle.id, { reset() {}, write() {}, resize() {}, exit() {}, error, top });
      });

    const { view, readOlder } = await show();
    const lines = (await readOlder(9000)).text.trim().split("\r\n");
    expect(lines).toEqual(Array.from({ length: 9000 }, (_, at) => String(19_978 + at)));
    await view.clear();
    expect(await show()).toMatchObject({ keptRows: 1, readOlder: undefined });
    await view.resize(50, 10);
    view.dispose();
    await expect.poll(() => handle.getScreen()).toMatchObject({ cols: 80, rows: 24 });
    await handle.kill();
  },
);
