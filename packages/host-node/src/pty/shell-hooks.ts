import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { planInjection } from "@pstdio/host/internal";
import type { Launch } from "../platform/platform.ts";

/** A launch whose shell marks each command and each prompt in its output. */
export interface HookedShell {
  launch: Launch;
  markSecret: string;
  /**
   * Removes the start-up file. A shell does that itself as it reads the file, so this matters only if it never got that
   * far.
   */
  removeFiles(): void;
}

/** Writes a shell's hooks to a temporary file. It returns `undefined` for a program that cannot have hooks. */
export function hookShell(launch: Launch): HookedShell | undefined {
  const injection = planInjection(launch, resolve(tmpdir()));
  // Apple's Bash does not read the hooks as a login shell, and trying to inject them would also skip the user's
  // profile.
  const isApples = process.platform === "darwin" && launch.file === "/bin/bash";
  if (!injection || (isApples && injection.env?.ENV)) return undefined;
  const { folder, file, script, args, env, markSecret } = injection;

  const removeFiles = (): void => {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // The session is over, and there is nobody to tell.
    }
  };
  try {
    mkdirSync(folder, { mode: 0o700 });
    writeFileSync(file, `${script}\n`);
  } catch {
    // A full or read-only temporary folder must not cost the user their shell.
    removeFiles();
    return undefined;
  }
  return { launch: { ...launch, args, env: { ...launch.env, ...env } }, markSecret, removeFiles };
}
