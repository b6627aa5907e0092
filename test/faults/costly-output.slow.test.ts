import { createHost } from "@pstdio/host";
import { createNodeHost, ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";

const approver = async () => "once";

test.each([
  ["a thread of their own", () => createNodeHost({ approver })],
  ["the host's thread", () => createHost({ approver, provider: ptyProvider() })],
])(
  "with screens on %s, an app's turns end while another's output is far from drawn",
  async (_, makeHost) => {
    const host = makeHost();
    onTestFinished(() => host.dispose());
    const connect = (appId) => createTerminalClient(host.connect({ appId, capabilities: ["terminal"] }).peer).terminal;
    const bash = await connect("quiet").spawn("bash", { args: ["--norc"], env: { HOME: tempFolder(), PS1: "$ " } });
    // Drawing this takes minutes.
    const output = `\x1b[4h${"漢\x1b[999999b".repeat(300)}`;
    const costly = await connect("costly").spawn("printf", { args: ["%s", output], cols: 1000, rows: 500 });
    await expect.poll(async () => JSON.stringify(await costly.getOutput())).toContain("999999");
    const answered = [];
    for (const question of [costly.getScreen(), costly.read({ since: 0 })]) {
      question.then((answer) => answered.push(answer)).catch(() => undefined);
    }

    for (let turn = 0; turn < 5; turn++) expect((await bash.submit(`echo ${turn}`)).text).toBe(`${turn}`);
    expect((await bash.read({ since: 0 })).text).toContain("echo 4");
    expect(answered).toEqual([]);
  },
  60_000,
);
