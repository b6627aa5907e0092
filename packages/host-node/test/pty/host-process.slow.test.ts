import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { isRunning, killAfterTest, pidIn, tempFolder } from "../support/local-sessions.ts";

const cwd = fileURLToPath(new URL("../..", import.meta.url));
const node = process.execPath;
const run = (file, ...args) => promisify(execFile)(file, args, { cwd });

/** A script that runs the body of an async function, with a `terminal` from the built package. */
const withTerminal = (body) =>
  `import("@pstdio/host-node").then(async (pstdio) => { const terminal = pstdio.localTerminal(); ${body} })`;
const inWorker = (script) => `new (require("node:worker_threads").Worker)(${JSON.stringify(script)}, { eval: true })`;

const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g)?.map(Number) ?? [];

function start(file, ...args) {
  const child = spawn(file, args, { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { child, closed: once(child, "close"), nextLine: async () => (await lines.next()).value };
}

const bothKinds = withTerminal(`
  const shell = await terminal.spawn("sh");
  console.log((await shell.run("echo one")).output, (await terminal.exec("echo two")).output.trim());
  await terminal.dispose();`);

test.for([
  ["node -e", [node, "-e", bothKinds]],
  ["a script on stdin", ["sh", "-c", 'printf %s "$1" | "$0"', node, bothKinds]],
  ["a worker", [node, "-e", inWorker(bothKinds)]],
])("a host in %s runs programs, and warns of nothing", async ([, command]) => {
  expect(await run(...command)).toEqual({ stdout: "one two\n", stderr: "" });
});

test.for(["throws", "exits", "is terminated", "loses its process"])(
  "when a worker %s, its programs end, even those that ignore a hangup",
  async (ending) => {
    const folders = [tempFolder(), tempFolder()];
    const stubborn = JSON.stringify("trap '' HUP; echo $$ > pid; exec sleep 1000");
    const worker = withTerminal(`
      require("node:worker_threads").parentPort.on("message", (ending) => {
        if (ending === "loses its process") return console.log("listening");
        if (ending === "throws") throw new Error("on purpose");
        process.exit(3);
      });
      await terminal.spawn("sh", { args: ["-c", ${stubborn}], cwd: ${JSON.stringify(folders[0])} });
      await terminal.exec(${stubborn}, { cwd: ${JSON.stringify(folders[1])} });`);
    const main = `const worker = ${inWorker(worker)}.on("error", () => {}).on("exit", () => console.log("ended"));
      process.stdin.on("data", (ending) => (/terminated/.test(ending) ? worker.terminate() : worker.postMessage(String(ending))));`;
    const { child, closed, nextLine } = start(node, "-e", main);
    const pids = await Promise.all(folders.map((folder) => pidIn(`${folder}/pid`)));
    for (const pid of pids) killAfterTest(pid);

    child.stdin.write(ending);
    // A program runs before the system has told its parent its id. The worker's answer shows that it has been told.
    expect(await nextLine()).toBe(ending === "loses its process" ? "listening" : "ended");
    if (ending === "loses its process") child.kill("SIGTERM");
    await expect.poll(() => pids.filter(isRunning)).toEqual([]);
    child.stdin.end();
    expect(await closed).toEqual(ending === "loses its process" ? [null, "SIGTERM"] : [0, null]);
  },
);

test("a worker that is terminated while it starts programs leaves none running", async () => {
  const worker = withTerminal(`
    const started = () => require("node:fs").readFileSync("/proc/thread-self/children", "utf8").match(/[0-9]+/g) ?? [];
    setInterval(() => {
      terminal.exec("exec sleep 1000").catch(() => {});
      if (started().length >= 3) require("node:worker_threads").parentPort.postMessage("busy");
    }, 1);`);
  const main = `(async () => {
    for (let round = 0; round < 6; round++) {
      const worker = ${inWorker(worker)};
      await require("node:events").once(worker, "message");
      await worker.terminate();
    }
    console.log("ended");
    process.stdin.resume();
  })()`;
  const { child, nextLine } = start(node, "-e", main);
  expect(await nextLine()).toBe("ended");
  const programs = childrenOf(child.pid);
  for (const pid of programs) killAfterTest(pid);
  expect(programs).not.toEqual([]);
  await expect.poll(() => programs.filter(isRunning)).toEqual([]);
});

test("a terminated worker leaves no pipe or terminal open", async () => {
  const worker = withTerminal(`
    await terminal.spawn("cat");
    const request = { command: ["cat"], cols: 80, rows: 24, pty: false, pipes: ["stdin", "stderr"] };
    await pstdio.ptyProvider().open(request, { async write() {}, end() {}, fail() {} }, new AbortController().signal);
    require("node:worker_threads").parentPort.postMessage("started");`);
  const main = `(async () => {
    for (let round = 0; round < 3; round++) {
      const worker = ${inWorker(worker)};
      await require("node:events").once(worker, "message");
      await worker.terminate();
      console.log(String(require("node:fs").readdirSync("/proc/self/fd").length));
    }
  })()`;
  const [, second, third] = (await run(node, "-e", main)).stdout.split("\n");
  expect(Number(third)).toBe(Number(second));
});

test("a worker's children inherit no terminal or pipe of the sessions that start meanwhile", async () => {
  // Whatever runs the tests may have left descriptors open, so those that are there at the start do not count.
  const worker = `const { execFileSync } = require("node:child_process");
    const list = () => String(execFileSync("ls", ["-l", "/proc/self/fd"])).match(/[0-9]+ -> (.dev.pt|pipe:).*/g) ?? [];
    const atStart = list();
    require("node:worker_threads").parentPort.postMessage("go");
    console.log(Array.from({ length: 300 }, list).flat().filter((entry) => !atStart.includes(entry)).length);`;
  const main = withTerminal(`
    let isDone = false;
    await require("node:events").once(${inWorker(worker)}.on("exit", () => (isDone = true)), "message");
    const { api } = pstdio.createTerminalSupervisor();
    while (!isDone) {
      for await (const _ of api.openSession({ command: ["true"], cols: 80, rows: 24 }).events());
      await terminal.exec("true");
    }`);
  expect((await run(node, "-e", main)).stdout).toBe("0\n");
});

test("no program gets a descriptor that the host inherited", async () => {
  const main = withTerminal(`
    const shell = await terminal.spawn("sh");
    const list = "echo $(ls /proc/self/fd)";
    console.log((await shell.run(list)).output, "and", (await terminal.exec(list)).output.trim());
    await terminal.dispose();`);
  const { stdout } = await run("bash", "-c", '"$0" -e "$1" 200>"$2/my.lock"', node, main, tempFolder());
  // The fourth is the folder that `ls` reads.
  expect(stdout).toBe("0 1 2 3 and 0 1 2 3\n");
});

const unshare = systemProgram("unshare");
const AS_INIT = ["--map-root-user", "--pid", "--fork", "--mount-proc", "--kill-child"];

describe.skipIf(!unshare || spawnSync(unshare, [...AS_INIT, "true"]).status !== 0)("as process 1", () => {
  async function startInit(...args) {
    const started = start(unshare, ...AS_INIT, node, ...args);
    const firstLine = await started.nextLine();
    return { ...started, firstLine, pid: childrenOf(started.child.pid)[0] };
  }

  test("the host reaps orphans, and leaves the app the exits of its own children", async () => {
    const main = withTerminal(`
      setInterval(() => {}, 1000);
      const orphans = "(true &); (setsid true &); (sleep 0.1 &)";
      const shell = await terminal.spawn("sh", { args: ["-c", orphans] });
      const codes = new Set();
      for (let count = 0; count < 30; count++) {
        const own = require("node:child_process").spawn("sh", ["-c", "exit 7"], { detached: count % 2 === 0 });
        const [[code]] = await Promise.all([require("node:events").once(own, "exit"), terminal.exec(orphans)]);
        codes.add(code);
      }
      console.log(process.pid, ...codes);`);
    const { firstLine, pid } = await startInit("-e", main);
    expect(firstLine).toBe("1 7");
    await expect.poll(() => childrenOf(pid)).toEqual([]);
  });

  test.for([
    ["SIGTERM", "a program", 'await terminal.spawn("cat");', 143],
    ["SIGTERM", "no program yet", "", 143],
    ["SIGINT", "no program left", 'await terminal.exec("true");', 130],
    ["SIGTERM", "the app's own handler", 'process.on("SIGTERM", () => process.exit(9));', 9],
  ])("%s ends a host with %s", async ([signal, , body, code]) => {
    const main = withTerminal(`${body} setInterval(() => {}, 1000); console.log("ready");`);
    const { pid, closed } = await startInit("-e", main);
    process.kill(pid, signal);
    expect(await closed).toEqual([code, null]);
  });

  test("SIGTERM ends pstdio-term serve", async () => {
    const { pid, closed } = await startInit("../cli/dist/bin.js", "serve", "--port", "0", "--state-dir", tempFolder());
    process.kill(pid, "SIGTERM");
    expect(await closed).toEqual([0, null]);
  });
});
