import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const folder = mkdtempSync(join(tmpdir(), "pstdio-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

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

/** A file of lines of 76 letters, and its size. */
export function textFile(megabytes) {
  const text = randomBytes(megabytes * 750_000)
    .toString("base64")
    .replace(/.{76}/g, "$&\n");
  const path = join(folder, `${megabytes}.txt`);
  writeFileSync(path, text);
  return { path, bytes: text.length };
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
