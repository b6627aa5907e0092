// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions

import { oneAtATime } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import type { RemoteProcess } from "../remote/launch.ts";
import { runScript } from "./exec-stream.ts";
import type { Pod } from "./pod.ts";

/**
 * Makes a shell command that reads a process's stat file into `$1`, `$2` and so on, starting after the process's name.
 */
const readStat = (file: string): string =>
  `{ read -r pstdio_stat <${file}; } 2>/dev/null && set -- \${pstdio_stat##*) }`;

/**
 * Records when the script's process started. A container that restarts reuses process ids, so an id alone could name a
 * stranger.
 */
export const NOTE_BIRTH = `${readStat("/proc/$$/stat")} && pstdio_born=\${20}`;

/**
 * Shell functions that need only `sh`. As on the local machine, the program's own process group gets the signal, and
 * the other groups in its session, which are a shell's jobs, get a hangup.
 */
const SIGNALLER = `
pstdio_born() { ${readStat("/proc/$1/stat")} && echo "\${20}"; }
pstdio_leaders=
pstdio_signal() {
  case $(pstdio_born $1) in ""|"$2") ;; *) return;; esac
  pstdio_leaders="$pstdio_leaders $1"
  kill -$3 -$1
  case $3 in KILL|STOP|TSTP|TTIN|TTOU) ;; *) kill -CONT -$1;; esac
}
pstdio_hang_up() {
  for pstdio_file in /proc/[0-9]*/stat; do
    ${readStat('"$pstdio_file"')} || continue
    case "$pstdio_leaders " in *" $4 "*) [ "$3" != "$4" ] && [ "$3" -gt 1 ] && kill -HUP -$3 && kill -CONT -$3;; esac
  done
}`;

/**
 * The most signals in one script. Each adds up to 55 bytes to the request's address, and a default nginx in front of the
 * API server refuses one of over 8 KiB.
 */
const MAX_BATCH = 100;

/**
 * Sends signals into one container. Starting a script there is slow, so the signals that are requested while one script
 * runs are all sent by the next.
 */
export class Signals {
  readonly #pod: Pod;
  readonly #container: string | undefined;
  readonly #inTurn = oneAtATime();
  #next: { lines: string[]; sent: Promise<unknown> } | undefined;

  constructor(pod: Pod, container: string | undefined) {
    this.#pod = pod;
    this.#container = container;
  }

  async send({ pid, born }: RemoteProcess, signal: string): Promise<void> {
    const [, name] = /^(?:SIG)?([A-Z0-9]+)$/.exec(signal) ?? [];
    // For `kill`, the group 0 is its own group, and the group 1 is every process.
    if (!name || pid <= 1)
      throw new RpcError("invalid", `Cannot send ${JSON.stringify(signal)} to the process group ${pid}`);
    if (!this.#next || this.#next.lines.length >= MAX_BATCH) {
      const lines: string[] = [];
      const run = (): Promise<unknown> => {
        if (this.#next?.lines === lines) this.#next = undefined;
        return runScript(this.#pod, this.#container, [SIGNALLER, ...lines, "pstdio_hang_up"].join("\n"));
      };
      this.#next = { lines, sent: this.#inTurn(run) };
    }
    this.#next.lines.push(`pstdio_signal ${pid} '${born}' ${name}`);
    await this.#next.sent;
  }
}
