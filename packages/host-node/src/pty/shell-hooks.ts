import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { planInjection } from "@pstdio/host/internal";
import type { Launch } from "../platform/platform.ts";

/** A launch whose shell marks each command and each prompt in its output. */
export interface HookedShell {
  launch: Launch;
  markSecret: string;
  /** The shell removes its start-up file as it reads it. This is for one that never got so far. */
  removeFiles(): void;
}

/** Writes the hooks of a shell that can have them to a temporary file. It is `undefined` for any other program. */
export function hookShell(launch: Launch): HookedShell | undefined {
  const injection = planInjection(launch, resolve(tmpdir()));
  // As a login shell, Apple's Bash would read neither the hooks nor, with them, the user's profile.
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
