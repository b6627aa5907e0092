// How long it takes to start: a process that uses pstdio, and a session in a full host.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { localTerminal } from "@pstdio/host-node";
import { folder, interleaved, median, millisecondsOf } from "./measure.js";

const ROUNDS = 21;
const root = fileURLToPath(new URL("..", import.meta.url));
const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: root, env: { ...process.env, HOME: folder }, encoding: "utf8" });

/** Times a new Node process, which must print `expected`, beside one that does nothing. */
function besideBareNode(args, expected) {
  function run() {
    const printed = node(...args);
    if (printed !== expected) throw new Error(`The process printed ${JSON.stringify(printed)}`);
  }
  return interleaved(ROUNDS, {
    pstdio: () => millisecondsOf(run),
    "node -e 0": () => millisecondsOf(() => node("-e", "0")),
  });
}

export async function* cold() {
  const script = `import { localTerminal } from "@pstdio/host-node";
    const terminal = localTerminal();
    const bash = await terminal.spawn("bash");
    console.log((await bash.run("echo $((6 * 7))")).output);
    await terminal.dispose();`;
  const times = await besideBareNode(["--input-type=module", "-e", script], "42\n");
  yield ["Import host-node, spawn Bash and run one command, in a new process", "ms", times];
}

export async function* cli() {
  const command = (name, ...args) => ["packages/cli/dist/bin.js", name, "--state-dir", join(folder, "state"), ...args];
  const id = node(...command("new", "sh", "-c", "echo ready; exec cat")).trim();
  try {
    node(...command("wait", id, "--text", "ready"));
    yield ["pstdio-term screen <id>", "ms", await besideBareNode(command("screen", id), "ready\n")];
  } finally {
    node(...command("kill", id));
  }
}

export async function* crowd() {
  const HELD = 1000;
  const terminal = localTerminal({ limits: { liveSessions: HELD + 1 } });
  async function start() {
    const session = await terminal.spawn("sh", { args: ["-c", "echo ready; exec cat"] });
    await session.waitFor({ text: "ready" });
    return session;
  }
  async function medianStart() {
    const times = [];
    for (let round = 0; round < 3 * ROUNDS; round++) {
      let session;
      times.push(await millisecondsOf(async () => (session = await start())));
      await terminal.killSession(session.id);
    }
    return median(times);
  }
  await medianStart();
  const alone = await medianStart();
  for (let held = 0; held < HELD; held++) await start();
  const times = { pstdio: await medianStart(), "the only session": alone };
  yield ["Starting a session in a host that holds 1,000", "ms", times];
  await terminal.dispose();
}
