// A quiet app's turn, beside another app whose huge screens are given the costliest work that costly-search.js finds.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createNodeHost } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { folder, median, millisecondsOf } from "./measure.js";

const STEPS = 100;
const HUGE = { cols: 1000, rows: 500 };
const FILL = "\x1b[4:3ma\x1b[999999b";
/** What each of the costly sessions prints, over and over. */
const OUTPUTS = [
  "\x1b[4h漢\x1b[999999b",
  "\x1bc\x1b[999S",
  `${FILL}\x1b[?1049h${FILL}${"\x1b[ @\x1b[?25h".repeat(16)}\x1b[?1049l`,
  `${"x".repeat(1_500_000)}\n`,
];

export async function* costly() {
  const host = createNodeHost({ approver: async () => "once" });
  const connect = (appId) => createTerminalClient(host.connect({ appId, capabilities: ["terminal"] }).peer).terminal;
  const python = await connect("quiet").spawn("python3", { env: { HOME: folder } });
  async function turns() {
    const times = [];
    for (let step = 0; step < STEPS; step++) {
      // A pause, so that turns begin at any point of the other app's work.
      await sleep(10 + (step % 20));
      times.push(await millisecondsOf(() => python.submit("1+1")));
    }
    return times.sort((one, other) => one - other);
  }
  const alone = await turns();

  const other = connect("costly");
  const sessions = [];
  for (const [number, output] of OUTPUTS.entries()) {
    const file = join(folder, `costly-${number}`);
    writeFileSync(file, output.repeat(Math.ceil(65_536 / output.length)));
    sessions.push(await other.spawn("sh", { args: ["-c", 'while :; do cat "$0"; done', file], ...HUGE }));
  }
  let isOver = false;
  async function resizeAndRead(session) {
    while (!isOver) {
      await sleep(1000);
      await session.resize(2, HUGE.rows);
      await session.resize(HUGE.cols, HUGE.rows);
      session.getScreen({ scrollback: true }).catch(() => undefined);
    }
  }
  const resizing = resizeAndRead(sessions.at(-1));
  const beside = await turns();
  isOver = true;
  await resizing;
  const work = `Another app's submit("1+1"), beside ${OUTPUTS.length} screens of the costliest output at 1000×500`;
  yield [work, "ms", { pstdio: median(beside), alone: median(alone) }];
  const slow = (times) => times[Math.floor(0.95 * STEPS)];
  yield ["The same, at the 95th percentile", "ms", { pstdio: slow(beside), alone: slow(alone) }];
  await host.dispose();
}
