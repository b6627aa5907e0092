import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scale } from "../../../../test/support/system.ts";
import { historyOf, hostOn, hostProcess, stateFolder } from "../support/background.ts";
import { tempFolder } from "../support/local-sessions.ts";

test("history holds every number once, however often the host is killed while a program counts", async () => {
  const stateDir = stateFolder();
  const cwd = tempFolder();
  const count = 'n=0; until [ -e stop ]; do n=$((n+1)); echo $n; sleep 0.002; done; echo "total $n"';
  const follow = `
    setInterval(() => {}, 1000);
    let chunks = 0;
    handle.onData(() => ++chunks === 5 && console.log(handle.id));`;
  const spawn = `const handle = await terminal.spawn("sh", ${JSON.stringify({ args: ["-c", count], cwd })});`;
  const reattach = `
    const [listed] = await terminal.listSessions();
    const handle = listed.live && (await terminal.reattachSession(listed.id));`;

  const ids = new Set();
  for (let kills = 0; kills < scale(3, 20); kills++) {
    const host = hostProcess(stateDir, (kills === 0 ? spawn : reattach) + follow);
    ids.add(await host.line());
    await host.crash();
  }
  expect(ids.size).toBe(1);

  const [id] = ids;
  const { terminal } = hostOn(stateDir);
  writeFileSync(join(cwd, "stop"), "");
  await expect.poll(() => terminal.listSessions()).toMatchObject([{ id, live: false }]);
  const history = await historyOf(terminal, id);
  const total = Number(/total (\d+)/.exec(history)[1]);
  expect(history).toBe(`${Array.from({ length: total }, (_, n) => `${n + 1}\r\n`).join("")}total ${total}\r\n`);
});
