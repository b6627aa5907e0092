import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { localTerminal } from "@pstdio/host-node";
import pty from "node-pty";
import {
  checkArrived,
  folder,
  interleaved,
  isInstalled,
  LINES,
  median,
  medianTime,
  millisecondsOf,
  TMUX,
  textFile,
  tmux,
} from "./measure.js";

const withHistory = () => localTerminal({ stateDir: join(folder, "state") });

export async function* flood() {
  for (const kind of Object.keys(LINES)) {
    yield [`cat of 20 MB of ${kind} text into a screen`, "MB/s", await floodSpeeds(textFile(20, kind))];
  }
}

async function floodSpeeds(file) {
  const terminal = withHistory();
  const cat = `cat ${file.path}`;
  const speed = async (work) => file.bytes / 1000 / (await millisecondsOf(work));
  async function pstdio() {
    let session;
    const result = await speed(async () => {
      session = await terminal.spawn("sh", { args: ["-c", cat] });
      await session.waitFor({ exit: true }, { timeoutMs: 600_000 });
    });
    const { output } = await terminal.attachSession(session.id);
    checkArrived(Buffer.from(output, "base64").toString("latin1").replaceAll("\r", "").length, file.bytes);
    await terminal.killSession(session.id);
    return result;
  }
  const inTmux = () => speed(() => tmux("new-session", "-d", `${cat}; tmux wait-for -S done`, ";", "wait-for", "done"));
  const undrawn = () =>
    speed(() => new Promise((resolve) => pty.spawn("cat", [file.path], { encoding: null }).onExit(resolve)));
  const hasTmux = isInstalled("tmux");
  if (hasTmux) await tmux("new-session", "-d", "cat");
  const speeds = await interleaved(7, { pstdio, tmux: hasTmux && inTmux, "a bare PTY": undrawn });
  if (hasTmux) await tmux("kill-server");
  await terminal.dispose();
  return speeds;
}

let words = 0;

/** Types a word, and reads the screen until it shows. */
function readBack(count, type, read) {
  return medianTime(count, async () => {
    const word = `word${words++}.`;
    type(word);
    while (!(await read()).includes(word));
  });
}

const readBackIn = (session, count) =>
  readBack(
    count,
    (word) => session.write(`${word}\n`),
    async () => (await session.getScreen()).lines.join(),
  );

function tmuxControl() {
  const child = spawn("tmux", [...TMUX, "-C", "new-session", "cat >/dev/null"]);
  const answers = [() => {}];
  let text = "";
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (line.startsWith("%begin")) text = "";
    else if (line.startsWith("%end")) answers.shift()?.(text);
    else if (!line.startsWith("%")) text += line;
  });
  return (command) => new Promise((resolve) => answers.push(resolve) && child.stdin.write(`${command}\n`));
}

const sink = (terminal) => terminal.spawn("sh", { args: ["-c", "cat >/dev/null"] });

export async function* screen() {
  const terminal = withHistory();
  const session = await sink(terminal);
  const control = isInstalled("tmux") && tmuxControl();
  const inTmux = () =>
    readBack(
      500,
      (word) => control(`send-keys ${word} Enter`),
      () => control("capture-pane -p"),
    );
  const contenders = { pstdio: () => readBackIn(session, 500), "tmux control mode": control && inTmux };
  yield ["Write a word, and read the screen until it shows", "ms", await interleaved(5, contenders)];
  if (control) await tmux("kill-server");

  await terminal.spawn("yes", { args: ["A line of a build log, of about the usual length for one."] });
  yield ["The same while another session floods its screen", "ms", { pstdio: await readBackIn(session, 300) }];
  await terminal.dispose();
}

export async function* idle() {
  for (const count of [20, 200]) {
    const terminal = withHistory();
    const start = async () => {
      const session = await terminal.spawn("sh", { args: ["-c", "seq -f %078.0f 1100; echo end; cat"] });
      await session.waitFor({ text: "end" });
    };
    await start();
    const before = process.memoryUsage.rss();
    for (let started = 0; started < count; started++) await start();
    const shares = [];
    for (let second = 0; second < 3; second++) {
      const cpu = process.cpuUsage();
      await setTimeout(1000);
      const { user, system } = process.cpuUsage(cpu);
      shares.push((user + system) / 10_000);
    }
    yield [
      `${count} idle sessions with full scrollback, each`,
      "MiB",
      { pstdio: (process.memoryUsage.rss() - before) / 2 ** 20 / count },
    ];
    yield [`${count} idle sessions, together`, "% of a core", { pstdio: median(shares) }];
    await terminal.dispose();
  }
}
