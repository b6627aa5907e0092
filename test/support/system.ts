import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";

const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path of a system program, for `skipIf`. A missing one says how to install it, and fails the run in CI. */
export function systemProgram(name, debianPackage = name) {
  const path = folders.map((folder) => join(folder, name)).find(isExecutable);
  if (path) return path;
  const advice = `${name} is not installed (on Debian: apt-get install ${debianPackage})`;
  if (process.env.CI) throw new Error(advice);
  process.stderr.write(`Skipping tests: ${advice}\n`);
  return undefined;
}

/** A count or size: small under `npm test`, full under `npm run soak`, which runs the `*.soak.test.ts` files. */
export function scale(small, full) {
  return process.env.SOAK ? full : small;
}
