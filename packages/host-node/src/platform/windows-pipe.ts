import { once } from "node:events";
import type { Socket } from "node:net";
import { win32 } from "node:path";
import type { Pipe } from "@pstdio/contract";
import { LATE_OUTPUT_BYTES, startChild } from "./child.ts";
import { outputStream } from "./output-stream.ts";
import type { Launch, PipedProgram } from "./platform.ts";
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

/** Starts a program with no console. Unless it has the pipe `"stderr"`, its outputs are joined as they arrive. */
export async function startOnPipes(
  launch: Launch,
  killTree: (pid: number) => boolean,
  pipes: readonly Pipe[] = [],
): Promise<PipedProgram> {
  const shell = shellLaunch(launch) ?? batchLaunch(launch);
  const child = await startChild(shell ?? launch, {
    stdio: [pipes.includes("stdin") ? "pipe" : "ignore", "pipe", "pipe"],
    windowsHide: true,
    windowsVerbatimArguments: shell !== undefined,
  });
  const { stdin } = child.process;
  // A program may close its input or exit without reading it.
  stdin?.on("error", () => {});
  const sources = [child.process.stdout, child.process.stderr] as [Socket, Socket];
  const resume = (): void => {
    for (const source of sources) source.resume();
  };
  const stderr = pipes.includes("stderr") ? outputStream(() => sources[1].resume()) : undefined;
  const output = outputStream(stderr ? () => sources[0].resume() : resume);
  let phase: "running" | "exited" | "released" = "running";
  for (const source of sources) {
    const target = (source === sources[1] && stderr) || output;
    let lateBytes = 0;
    source.on("error", (error) => void (phase !== "released" && target.destroy(error)));
    source.on("data", (bytes: Uint8Array) => {
      if (phase === "released") lateBytes += bytes.length;
      else if (!target.push(bytes) && phase === "running") source.pause();
      if (lateBytes > LATE_OUTPUT_BYTES) source.destroy();
    });
  }
  const release = (): void => {
    if (phase === "released") return;
    phase = "released";
    stdin?.destroy();
    // Go on reading, or a background child's next write would fail. That must not keep the host's process alive.
    for (const source of sources) if (!source.destroyed) source.resume().unref();
    output.push(null);
    stderr?.push(null);
  };
  child.process.once("close", release);

  const isAlive = (): boolean => child.process.exitCode === null && child.process.signalCode === null;
  return {
    pid: child.pid,
    output,
    stderr,
    write: (bytes) => new Promise((resolve) => (stdin ? stdin.write(bytes, () => resolve()) : resolve())),
    endInput: () => void stdin?.end(),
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
