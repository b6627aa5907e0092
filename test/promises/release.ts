import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/workspace.js";
import { run } from "../support/installs.ts";

/** The last release, whose docs, examples and keeper must work with today's packages. */
export const RELEASED_COMMIT = "08d79ef";

const gitSucceeds = (...args) => spawnSync("git", args, { cwd: root }).status === 0;

/** Whether git's history has the release, for `skipIf`. If not, this says so, and in CI it fails. */
export function hasRelease() {
  if (gitSucceeds("cat-file", "-e", `${RELEASED_COMMIT}^{commit}`)) return true;
  const problem = `git's history lacks the released commit ${RELEASED_COMMIT}. In a shallow clone, run git fetch --unshallow`;
  if (process.env.CI) throw new Error(`Cannot test the release, because ${problem}`);
  // Vitest does not show the console of a file whose tests are all skipped.
  process.stderr.write(`Skipped the tests of the release, because ${problem}\n`);
  return false;
}

export const hasChangedSinceRelease = (path) => !gitSucceeds("diff", "--quiet", RELEASED_COMMIT, "--", path);

/** Writes the files of the release into `folder`: all of them, or those that match git's `pathspecs`. */
export async function extractRelease(folder, ...pathspecs) {
  const archive = join(folder, "source.tar");
  await run(root, "git", "archive", "--output", archive, RELEASED_COMMIT, ...pathspecs);
  await run(folder, "tar", "-xf", archive);
  rmSync(archive);
}
