import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** The variables that the benchmarks were started with. */
export const givenEnv = { ...process.env };
// With this set, every start of Node reads the certificates, which would flatter any ratio to a bare Node.
delete process.env.NODE_EXTRA_CA_CERTS;

export const folder = mkdtempSync(join(tmpdir(), "pstdio-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** The arguments for a tmux server of the benchmark's own. */
export const TMUX = ["-u", "-S", join(folder, "tmux"), "-f", "/dev/null"];
export const tmux = (...args) => promisify(execFile)("tmux", [...TMUX, ...args]);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function millisecondsOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median time of `count` runs of `work`, one after another. */
export async function medianTime(count, work) {
  const times = [];
  for (let run = 0; run < count; run++) times.push(await millisecondsOf(() => work(run)));
  return median(times);
}

/** Each contender's median. They take turns, so that a change of load falls on all alike, and a first round warms up. */
export async function interleaved(rounds, contenders) {
  const results = Object.entries(contenders).map(([name, run]) => ({ name, run, values: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { run, values } of results) if (run) values.push(await run());
  }
  return Object.fromEntries(results.map(({ name, values }) => [name, median(values.slice(1))]));
}

/** Each makes a line that fits in 80 columns from 57 random bytes. */
export const LINES = {
  plain: (random) => random.toString("base64"),
  coloured: (random) =>
    random.toString("base64").replace(/.{9}/g, (word, at) => `\x1b[${31 + (random[at % 57] % 7)}m${word}\x1b[0m`),
  CJK: (random) => String.fromCharCode(...Array.from(random.subarray(0, 38), (byte) => 0x4e00 + 64 * byte)),
};

/** A file of random lines of one of those kinds, and its size. */
export function textFile(megabytes, kind = "plain") {
  const random = randomBytes(megabytes * 1e6);
  const line = (_, at) => `${LINES[kind](random.subarray(57 * at, 57 * (at + 1)))}\n`;
  const text = Array.from({ length: (megabytes * 1e6) / Buffer.byteLength(line("", 0)) }, line).join("");
  const path = join(folder, `${kind}-${megabytes}.txt`);
  writeFileSync(path, text);
  return { path, bytes: Buffer.byteLength(text) };
}

export function isInstalled(program) {
  try {
    execFileSync("sh", ["-c", 'command -v "$0"', program]);
    return true;
  } catch {
    return false;
  }
}

export function checkArrived(got, sent) {
  if (got !== sent) throw new Error(`${got} of ${sent} bytes arrived`);
}
