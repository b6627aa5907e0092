import { createHost } from "@pstdio/host";
import { createNodeHost, ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";

const approver = async () => "once";
/** Drawing this takes minutes. */
const COSTLY = { args: ["%s", `\x1b[4h${"漢\x1b[999999b".repeat(300)}`], cols: 1000, rows: 500 };

const connect = (host, appId) =>
  createTerminalClient(host.connect({ appId, capabilities: ["terminal"] }).peer).terminal;

/** Asks about the costly session, and expects another app's turns to end before any answer comes. */
async function expectOthersUnhindered(host, costly) {
  const answered = [];
  for (const question of [costly.getScreen(), costly.read({ since: 0 })]) {
    question.catch((error) => error).then((answer) => answered.push(answer));
  }
  const bash = await connect(host, "quiet").spawn("bash", { args: ["--norc"], env: { HOME: tempFolder(), PS1: "$ " } });
  for (let turn = 0; turn < 5; turn++) expect((await bash.submit(`echo ${turn}`)).text).toBe(`${turn}`);
  expect((await bash.read({ since: 0 })).text).toContain("echo 4");
  expect(answered).toEqual([]);
}

test.each([
  ["a thread of their own", () => createNodeHost({ approver })],
  ["the host's thread", () => createHost({ approver, provider: ptyProvider() })],
])(
  "with screens on %s, an app's turns end while another's output is far from drawn",
  async (_, makeHost) => {
    const host = makeHost();
    onTestFinished(() => host.dispose());
    const costly = await connect(host, "costly").spawn("printf", COSTLY);
    await expect.poll(async () => JSON.stringify(await costly.getOutput())).toContain("999999");
    await expectOthersUnhindered(host, costly);
  },
  60_000,
);

test("opening a stored costly session after a restart holds up no other app", async () => {
  const stateDir = tempFolder();
  const first = createNodeHost({ approver, stateDir });
  onTestFinished(() => first.dispose());
  const original = await connect(first, "costly").spawn("printf", COSTLY);
  await expect.poll(async () => JSON.stringify(await original.getOutput())).toContain("999999");
  await first.dispose();

  const host = createNodeHost({ approver, stateDir });
  onTestFinished(() => host.dispose());
  const stored = await connect(host, "costly").reattachSession(original.id, { includeEnded: true });
  await expectOthersUnhindered(host, stored);
}, 90_000);
