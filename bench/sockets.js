import { setTimeout } from "node:timers/promises";
import { checkArrived, interleaved, isInstalled, medianTime, millisecondsOf, textFile } from "./measure.js";
import * as peers from "./socket-peers.js";

const PROMPT = 0x02;

/** A shell with no echo, whose prompt is one byte that nothing else prints. */
async function shellOn(server) {
  let [isSetUp, onPrompt] = [false, () => {}];
  const shell = { onData() {}, prompt: () => new Promise((resolve) => (onPrompt = resolve)) };
  const ready = shell.prompt();
  const opening = server.open((chunk) => {
    if (!isSetUp) void opening.then(({ write }) => write("stty -echo -opost; PS1=$(printf '\\2')\n"));
    isSetUp = true;
    const wait = shell.onData(chunk);
    if (chunk.at(-1) === PROMPT) void Promise.resolve(wait).then(onPrompt);
    return wait;
  });
  await ready;
  return Object.assign(shell, await opening);
}

async function compare(rounds, work, more = {}) {
  const servers = {
    pstdio: await peers.pstdio(),
    ttyd: isInstalled("ttyd") && (await peers.ttyd()),
    relay: await peers.relay(),
    ...more,
  };
  const run = async (server) => {
    const shell = await shellOn(server);
    return work(shell).finally(shell.close);
  };
  const contenders = Object.entries(servers).map(([name, server]) => [name, server && (() => run(server))]);
  return interleaved(rounds, Object.fromEntries(contenders)).finally(() => {
    for (const server of Object.values(servers)) if (server) server.stop();
  });
}

export async function* throughput() {
  const file = textFile(50);
  async function speed(shell) {
    let got = 0;
    shell.onData = (chunk) => void (got += chunk.length);
    shell.write(`cat ${file.path}\n`);
    const ms = await millisecondsOf(shell.prompt);
    checkArrived(got - 1, file.bytes);
    return file.bytes / 1000 / ms;
  }
  const figures = await compare(7, speed, { "a bare PTY": await peers.barePty() });
  yield ["cat of 50 MB over a WebSocket", "MB/s", figures];
}

export async function* echo() {
  const figures = await compare(5, async (shell) => {
    let onEcho;
    const echoed = () => new Promise((resolve) => (onEcho = resolve));
    shell.onData = () => void onEcho();
    shell.write("stty echo -icanon; printf .; exec cat >/dev/null\n");
    await echoed();
    return medianTime(1000, () => {
      shell.write("x");
      return echoed();
    });
  });
  yield ["One key echoed over a WebSocket", "ms", figures];
}

export async function* interrupt() {
  const BYTES_PER_MS = 5000;
  const figures = await compare(3, async (shell) => {
    let doneAt = 0;
    shell.onData = (chunk) => {
      doneAt = Math.max(doneAt, performance.now() - 1) + chunk.length / BYTES_PER_MS;
      return doneAt - performance.now() > 1 && setTimeout(doneAt - performance.now());
    };
    shell.write("yes\n");
    await setTimeout(500);
    shell.write("\x03");
    return millisecondsOf(shell.prompt);
  });
  yield ["Ctrl-C during yes, read at 5 MB/s, until the prompt", "ms", figures];
}

export async function* stalled() {
  async function growth(start, ...waits) {
    const server = await start();
    const shell = await shellOn(server);
    const before = await server.memory();
    shell.onData = () => new Promise(() => {});
    shell.write("yes\n");
    const grown = [];
    for (const ms of waits) grown.push(((await setTimeout(ms).then(server.memory)) - before) / 2 ** 20);
    shell.close();
    server.stop();
    return grown;
  }
  const [[early, late], [relay]] = [await growth(peers.pstdio, 3000, 27_000), await growth(peers.relay, 3000)];
  yield ["Server growth with a stalled reader, after 3 s", "MiB", { pstdio: early, relay }];
  yield ["The same after 30 s", "MiB", { pstdio: late }];
}
