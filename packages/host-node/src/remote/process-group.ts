// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { RpcError } from "@pstdio/rpc";

export interface RemoteProcess {
  pid: number;
  /** The process's start time, where Linux tells it. It tells this process from a later one with the same id. */
  born: string;
}

/**
 * Makes a shell command that reads a process's stat file, starting after the process's name. `$1` is then its state,
 * `$3` its group, `$4` its session, `$6` its terminal's foreground group and `${20}` its start time.
 */
export const readStat = (file: string): string =>
  `{ read -r pstdio_stat <${file}; } 2>/dev/null && set -- \${pstdio_stat##*) }`;

export const EXITED = "process:exited";

/** Records when the shell's process started. A container that restarts reuses ids, so an id could name a stranger. */
export const NOTE_BIRTH = `${readStat("/proc/$$/stat")} && pstdio_born=\${20}`;

/**
 * Shell functions that need only `sh`, and take a process's id and start time. `kill -0` also finds zombies, which a
 * container may never collect, so its yes is checked in /proc where there is one.
 */
export const GROUP_FUNCTIONS = `
pstdio_born() { ${readStat("/proc/$1/stat")} && echo "\${20}"; }
pstdio_is_ours() { case $(pstdio_born $1) in ""|"$2") ;; *) return 1;; esac; }
pstdio_alive() {
  pstdio_is_ours "$@" && kill -0 -$1 2>/dev/null || return
  [ -n "$2" ] || return 0
  pstdio_group=$1
  for pstdio_file in /proc/$1/stat /proc/[0-9]*/stat; do
    ${readStat('"$pstdio_file"')} && [ "$3" = $pstdio_group ] && [ "$1" != Z ] && return
  done
  return 1
}`;

/** Makes the line that tells whether a process's group still runs. It needs `GROUP_FUNCTIONS`. */
export function askIfAlive({ pid, born }: RemoteProcess): string {
  return `pstdio_alive ${pid} '${born}' && echo alive:${pid}. || echo gone:${pid}.`;
}

/** Reads the answer to `askIfAlive`. A group counts as alive until it is known to be gone. */
export function saysAlive(output: string, { pid }: RemoteProcess): boolean {
  return !output.includes(`gone:${pid}.`);
}

/** Makes the line that prints `EXITED` if /proc shows that the process itself is no longer running. */
export function askIfExited({ pid, born }: RemoteProcess): string {
  const runs = `${readStat(`/proc/${pid}/stat`)} && [ "\${20}" = '${born}' ] && [ "$1" != Z ]`;
  return `[ -z '${born}' ] || { ${runs}; } || echo ${EXITED}`;
}

/** Gives a signal's name as `kill` takes it, or throws if it cannot be sent to this process's group. */
export function signalName(signal: string, pid: number): string {
  const [, name] = /^(?:SIG)?([A-Z0-9]+)$/.exec(signal) ?? [];
  // For `kill`, the group 0 is its own group, and the group 1 is every process.
  if (name && pid > 1) return name;
  throw new RpcError("invalid", `Cannot send ${JSON.stringify(signal)} to the process group ${pid}`);
}

/** Does the work of `Channel.signalForeground`. `runScript` runs a script on the device, and gives its output. */
export async function signalForeground(
  runScript: (script: string) => Promise<string>,
  { pid, born }: RemoteProcess,
  signal: string,
  onlyJob: boolean,
): Promise<boolean> {
  const script = [
    `${readStat(`/proc/${pid}/stat`)} && [ "\${20}" = '${born}' ] && [ "$6" -gt 1 ] || exit`,
    ...(onlyJob ? ['[ "$6" != "$3" ] || { echo foreground:own; exit; }'] : []),
    `kill -${signalName(signal, pid)} -$6 && echo foreground:sent || echo foreground:refused`,
  ];
  const [, result] = /foreground:(own|sent|refused)/.exec(await runScript(script.join("; "))) ?? [];
  if (result === "own" || result === "sent") return result === "sent";
  const cause = result ? "the device refused it" : "the device's /proc does not tell which job that is";
  throw new RpcError("unavailable", `Cannot send ${signal} to the foreground job: ${cause}`, undefined, "unknown-job");
}
