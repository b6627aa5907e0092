import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { installCommand, noteMissing, packageOf } from "./system-packages.ts";

// Debian leaves the folder of sshd out of an ordinary user's PATH.
const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Passes on what was found. If nothing was, the run ends by saying so, or fails if it requires every program. */
function needed(name, found) {
  const debianPackage = packageOf(name);
  if (found) return found;
  if (process.env.PSTDIO_REQUIRE_PROGRAMS) {
    throw new Error(`${name} is not installed (on Debian: ${installCommand([debianPackage])})`);
  }
  noteMissing(debianPackage);
  return undefined;
}

/** The path of a program in `test/system-packages.txt`, or of a stand-in that does as well, for `skipIf`. */
export function systemProgram(name, ...standIns) {
  const paths = [name, ...standIns].flatMap((program) => folders.map((folder) => join(folder, program)));
  return needed(name, paths.find(isExecutable));
}

/** The name of a library in `test/system-packages.txt` if `LD_PRELOAD` can load it, for `skipIf`. */
export function systemLibrary(name) {
  // The loader only warns of a library that it cannot find.
  const { stderr } = spawnSync("/bin/sh", ["-c", ":"], { env: { LD_PRELOAD: name } });
  return needed(name, stderr.length === 0 && name);
}

/** A count or size: small under `npm run test:all`, full under `npm run soak`, which runs the `*.soak.test.ts` files. */
export function scale(small, full) {
  return process.env.SOAK ? full : small;
}
