import { once } from "node:events";
import { win32 } from "node:path";
import { startChild } from "./child.ts";
import { outputStream } from "./output-stream.ts";
import type { Launch, Program } from "./platform.ts";
import { absolutePath } from "./search-path.ts";
import { batchLaunch } from "./windows-batch.ts";

/**
 * The pipes may stay open this long after the exit. If they are still open then, a background child is holding them.
 */
const LAST_OUTPUT_MS = 250;

/**
 * Adapts a launch of `cmd.exe /d /s /c line` for `%COMSPEC%`, which parses its own command line and so must get the
 * line unescaped. Any other launch gives `undefined`.
 */
export function shellLaunch(launch: Launch): Launch | undefined {
  const { word, args, env } = launch;
  if (word !== "cmd.exe" || args.length !== 4 || args.slice(0, 3).join(" ") !== "/d /s /c") return undefined;
  const avoidsFolder = env.NODEFAULTCURRENTDIRECTORYINEXEPATH !== undefined;
  return {
    ...launch,
    file: env.COMSPEC ?? launch.file,
    args: [...args.slice(0, 3), `"${args[3]}"`],
    env: avoidsFolder ? { ...env, PATH: absolutePath(env.PATH ?? "", win32) } : env,
  };
}

/** Starts a program with no console and no input. Its two outputs are joined in the order that they arrive. */
export async function startOnPipes(launch: Launch, killTree: (pid: number) => boolean): Promise<Program> {
  const shell = shellLaunch(launch) ?? batchLaunch(launch);
  const child = await startChild(shell ?? launch, {
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
    windowsVerbatimArguments: shell !== undefined,
  });
  const sources = [child.process.stdout, child.process.stderr].filter((source) => source !== null);
  const resume = (): void => {
    for (const source of sources) source.resume();
  };
  const output = outputStream(resume);
  let phase: "running" | "exited" | "released" = "running";
  for (const source of sources) {
    source.on("error", (error) => output.destroy(error));
    source.on("data", (bytes) => {
      if (phase !== "released" && !output.push(bytes) && phase === "running") source.pause();
    });
  }
  const release = (): void => {
    if (phase === "released") return;
    phase = "released";
    for (const source of sources) source.destroy();
    output.push(null);
  };
  child.process.once("close", release);

  const isAlive = (): boolean => child.process.exitCode === null && child.process.signalCode === null;
  return {
    pid: child.pid,
    output,
    exit: child.exit.finally(async () => {
      if (phase === "released") return;
      phase = "exited";
      resume();
      await once(child.process, "close", { signal: AbortSignal.timeout(LAST_OUTPUT_MS) }).catch(release);
    }),
    kill: () => void (isAlive() && killTree(child.pid)),
    isAlive,
    release,
  };
}
