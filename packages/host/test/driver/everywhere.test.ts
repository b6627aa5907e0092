import { createHost } from "@pstdio/host";
import { ptyProvider, serve } from "@pstdio/host-node";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient, screenToSvg } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { opening, respond } from "../../../../test/programs/stage.mjs";
import { mockTerminal } from "../../../../test/support/driving.ts";
import { fixture, realTerminal } from "../../../../test/support/real-programs.ts";
import { hostOn, stateFolder } from "../../../host-node/test/support/background.ts";

const grant = { appId: "app", capabilities: ["terminal"], terminalCommandPrefixes: ["node"] };

const places = {
  locally: realTerminal,
  async "over a socket"() {
    const host = createHost({ provider: ptyProvider() });
    const server = await serve(host, { grant });
    onTestFinished(() => server.close().then(() => host.dispose()));
    return createTerminalClient(connectToServer(server.url, { token: server.token, WebSocket })).terminal;
  },
  "through the keeper": () =>
    hostOn(stateFolder(), {}, { ...grant, capabilities: ["terminal", "background"] }).terminal,
  "on the mock host"() {
    const { mock } = mockTerminal();
    mock.program("node", (channel) => {
      channel.onInput((text) => channel.emit(respond(text)));
      return channel.emit(opening);
    });
    return createTerminalClient(mock.connect(grant).peer).terminal;
  },
};

test.for(Object.keys(places))("a program is seen and driven as by a person, %s", async (place) => {
  const terminal = await places[place]();
  const handle = await terminal.spawn("node", { args: [fixture("stage")], name: "the stage" });
  expect(await terminal.listSessions()).toMatchObject([{ id: handle.id, name: "the stage" }]);

  await handle.waitFor({ text: "Loading" });
  expect((await handle.waitFor({ output: /ERROR \w+/ })).lines).not.toContain("ERROR early");
  const screen = await handle.getScreen({ styles: true });
  expect(screen.spans[22]).toEqual([
    { x: 0, text: "日本 " },
    { x: 5, text: "Loading", fg: 1, bold: true },
  ]);
  expect(screenToSvg(screen)).toContain('font-weight="bold">Loading</text>');

  const { seq } = await handle.read();
  await handle.click("Loading");
  await handle.scroll(-1, { x: 0, y: 0 });
  await handle.key("shift+enter");
  await handle.type("é");
  await handle.settled();
  const sent = ["^[<0;6;23M", "^[<0;6;23m", "^[<64;1;1M", "^[13;2u", "é"];
  await handle.waitFor({ output: "é", since: seq });
  expect((await handle.read({ since: seq })).text).toBe(sent.map((bytes) => `got ${bytes}\n`).join(""));

  await handle.type("c");
  await handle.waitFor({ gone: "Loading" });
  await handle.type("m");
  await handle.waitFor({ prompt: true });
  expect((await handle.getPrompt()).text).toBe("cleared\nDelete build?");
  expect(await handle.answerPrompt(/^n/i)).toBe("No");
  await handle.waitFor({ text: "answered" });

  await handle.kill();
  expect(await handle.read({ maxChars: 14 })).toMatchObject({ text: "line 0\n", truncated: true });
});
