import { execFileSync, spawnSync } from "node:child_process";
import { localTerminal } from "@pstdio/host-node";
import { folder, interleaved, medianTime } from "./measure.js";

const RUNS = 50;

const replwrap = `import statistics, time
from pexpect import replwrap
shell, times = replwrap.bash(), []
for _ in range(${RUNS}):
    began = time.perf_counter()
    shell.run_command("true")
    times.append((time.perf_counter() - began) * 1000)
print(statistics.median(times))`;

export async function* shell() {
  const terminal = localTerminal();
  const bash = await terminal.spawn("bash", { env: { HOME: folder } });
  const python = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import pexpect"]).status === 0);
  const env = { ...process.env, HOME: folder };
  const times = await interleaved(3, {
    pstdio: () => medianTime(RUNS, () => bash.run("true")),
    pexpect: python && (() => Number(execFileSync(python, ["-c", replwrap], { env }))),
  });
  yield ['run("true") in Bash', "ms", times];
  await terminal.dispose();
}
