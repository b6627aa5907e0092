// How cost grows with size. Each size runs in a process of its own, so that its peak memory is its own.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { localTerminal } from "@pstdio/host-node";
import { checkArrived, folder, median, millisecondsOf, textFile } from "./measure.js";

const script = fileURLToPath(import.meta.url);
const shell = (terminal, line) => terminal.spawn("sh", { args: ["-c", line] });
const patiently = { timeoutMs: 600_000 };

/** Each has its usual size, and gives the work to be measured at a size. */
const works = {
  sessions: {
    usual: 20,
    describe: (count) => `${count} sessions started, filled, listed and removed`,
    prepare: (terminal, count) => async () => {
      const start = async () => (await shell(terminal, "seq 1100; echo end; cat")).waitFor({ text: "end" }, patiently);
      await Promise.all(Array.from({ length: count }, start));
      const listed = await terminal.listSessions();
      await Promise.all(listed.map(({ id }) => terminal.killSession(id)));
      checkArrived(listed.length, count);
    },
  },
  stored: {
    usual: 200,
    rounds: 1,
    describe: (count) => `${count} sessions run in turn, kept and listed`,
    prepare: (terminal, count) => async () => {
      for (let run = 0; run < count; run++) await (await terminal.spawn("true")).waitFor({ exit: true });
      checkArrived((await terminal.listSessions()).length, count);
    },
  },
  history: {
    usual: 5,
    describe: (megabytes) => `${megabytes} MB of history recorded and attached`,
    prepare(terminal, megabytes) {
      const { path, bytes } = textFile(megabytes);
      return async () => {
        const session = await shell(terminal, `stty -opost; cat ${path}`);
        await session.waitFor({ exit: true }, patiently);
        checkArrived(Buffer.byteLength((await terminal.attachSession(session.id)).output, "base64"), bytes);
      };
    },
  },
  paste: {
    usual: 1,
    describe: (megabytes) => `A paste of ${megabytes} MB`,
    prepare(terminal, megabytes) {
      const text = `${"x".repeat(99)}\n`.repeat(megabytes * 10_000);
      return async () => {
        const session = await shell(terminal, `stty raw -echo; echo ready; head -c ${text.length} | wc -c`);
        await session.waitFor({ text: "ready" });
        await session.paste(text);
        await session.waitFor({ text: String(text.length) }, patiently);
      };
    },
  },
};

async function measure(name, size) {
  const terminal = localTerminal({ stateDir: join(folder, "state") });
  const first = await shell(terminal, "echo up");
  await first.waitFor({ exit: true });
  await terminal.killSession(first.id);
  const work = works[name].prepare(terminal, size);
  const before = process.memoryUsage.rss();
  let peak = before;
  const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));
  const sampling = setInterval(sample, 5);
  const ms = await millisecondsOf(work);
  clearInterval(sampling);
  const mebibytes = (sample() - before) / 2 ** 20;
  await terminal.dispose();
  return { ms, MiB: mebibytes };
}

if (process.argv[1] === script) console.log(JSON.stringify(await measure(process.argv[2], Number(process.argv[3]))));

export async function* growth() {
  for (const [name, { usual, rounds = 3, describe }] of Object.entries(works)) {
    const run = (size) => JSON.parse(execFileSync(process.execPath, [script, name, String(size)]));
    const runs = Array.from({ length: rounds }, () => [run(usual), run(10 * usual)]);
    const figures = (unit) => ({
      pstdio: median(runs.map(([, large]) => large[unit])),
      "a tenth as much": median(runs.map(([small]) => small[unit])),
    });
    yield [describe(10 * usual), "ms", figures("ms")];
    yield ["Its peak memory", "MiB", figures("MiB")];
  }
}
