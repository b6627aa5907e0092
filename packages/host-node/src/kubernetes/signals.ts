import { oneAtATime } from "@pstdio/plumbing/async";
import {
  askIfAlive,
  askIfExited,
  EXITED,
  GROUP_FUNCTIONS,
  type RemoteProcess,
  readStat,
  saysAlive,
  signalForeground,
  signalName,
} from "../remote/process-group.ts";
import { runScript } from "./exec-stream.ts";
import type { Pod } from "./pod.ts";

/**
 * Shell functions that need only `sh`. As on the local machine, the program's own process group gets the signal, and
 * the other groups in its session, which are a shell's jobs, get a hangup.
 */
const SIGNALLER = `${GROUP_FUNCTIONS}
pstdio_leaders=
pstdio_signal() {
  pstdio_is_ours "$@" || return
  pstdio_leaders="$pstdio_leaders $1"
  kill -$3 -$1
  case $3 in KILL|STOP|TSTP|TTIN|TTOU) ;; *) kill -CONT -$1;; esac
}
pstdio_hang_up() {
  [ -n "$pstdio_leaders" ] || return 0
  for pstdio_file in /proc/[0-9]*/stat; do
    ${readStat('"$pstdio_file"')} || continue
    case "$pstdio_leaders " in *" $4 "*) [ "$3" != "$4" ] && [ "$3" -gt 1 ] && kill -HUP -$3 && kill -CONT -$3;; esac
  done
}`;

/**
 * The most lines in one script. Each adds up to 105 bytes to the request's address, and a default nginx in front of the
 * API server refuses one of over 8 KiB.
 */
const MAX_BATCH = 50;

/**
 * Sends signals into one container. Starting a script there is slow, so the signals and questions that come while one
 * script runs all go in the next.
 */
export class Signals {
  readonly #pod: Pod;
  readonly #container: string | undefined;
  readonly #inTurn = oneAtATime();
  #next: { lines: string[]; sent: Promise<string> } | undefined;

  constructor(pod: Pod, container: string | undefined) {
    this.#pod = pod;
    this.#container = container;
  }

  async send({ pid, born }: RemoteProcess, signal: string): Promise<void> {
    await this.#run(`pstdio_signal ${pid} '${born}' ${signalName(signal, pid)}`);
  }

  async isGroupAlive(process: RemoteProcess): Promise<boolean> {
    return saysAlive(await this.#run(askIfAlive(process)), process);
  }

  async hasExited(process: RemoteProcess): Promise<boolean> {
    return (await runScript(this.#pod, this.#container, askIfExited(process))).includes(EXITED);
  }

  sendToForeground(process: RemoteProcess, signal: string, onlyJob: boolean): Promise<boolean> {
    return signalForeground((script) => runScript(this.#pod, this.#container, script), process, signal, onlyJob);
  }

  #run(line: string): Promise<string> {
    if (!this.#next || this.#next.lines.length >= MAX_BATCH) {
      const lines: string[] = [];
      const run = (): Promise<string> => {
        if (this.#next?.lines === lines) this.#next = undefined;
        return runScript(this.#pod, this.#container, [SIGNALLER, ...lines, "pstdio_hang_up"].join("\n"));
      };
      this.#next = { lines, sent: this.#inTurn(run) };
    }
    this.#next.lines.push(line);
    return this.#next.sent;
  }
}
