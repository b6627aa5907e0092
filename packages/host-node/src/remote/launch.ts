// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { MAX_SSH_COMMAND_BYTES, type OpenRequest } from "@pstdio/contract";
import { planInjection, startWithHooks } from "@pstdio/host/internal";
import { ignorable } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { quote } from "shlex";
import { encodeScript, LOAD_SCRIPT, readReport } from "./loader.ts";
import { type RemoteOutput, STATUS_DIGITS } from "./output.ts";
import { NOTE_BIRTH, type RemoteProcess } from "./process-group.ts";

/** The signals with which a program is usually asked to stop. */
const STOP_SIGNALS = ["HUP", "INT", "QUIT", "TERM", "USR1", "USR2"];

/**
 * SSH and Kubernetes cannot set a program's folder, pass few variables or none, and do not tell its process id. What
 * they are asked to run is also limited in length, and shows in `ps` and in logs. So a launch takes these steps:
 *
 * 1. The server runs a short launcher, which holds nothing of the request. It turns echo off and reports that it is
 *    ready.
 * 2. We send it a script as input. Sent any earlier, that could be read by one of the user's start-up files.
 * 3. The script enters the folder, sets the variables and looks for the program. It reports its process id or what went
 *    wrong, and runs the program.
 *
 * The caller gets a channel only after the last report, so none of its input can be taken for the script. Each
 * report begins with a byte that the script writes as an escape, so an echo of the script is not taken for one.
 */
export interface Launch {
  /** The text to pass to `/bin/sh -c`. */
  launcher: string;
  /** Takes a running launcher through the steps, or throws what it found wrong. Its reports leave the output. */
  start(stream: RemoteOutput & { write(bytes: Uint8Array): Promise<void> }): Promise<Launched>;
}

export interface Launched {
  process: RemoteProcess;
  /** Present if the program is a shell that has been given the hooks. */
  markSecret: string | undefined;
  /**
   * The script prints this on each stream after a program that has no terminal has exited. The streams themselves end
   * too late, because the server also waits for the program's background children.
   */
  endMark: Buffer | undefined;
}

/** What differs between the kinds of remote device. */
interface Device {
  /** Shell commands that the launcher runs first. Others can see them. */
  prelude?: string[];
  /** The arguments of the user's shell, which runs when the request has no command. */
  shellArgs?: string[];
  /** Whether the shell of a program on pipes stays until its input has ended, so that none arrives at a closed link. */
  outlastsInput?: boolean;
}

/** Checks a request, and throws `invalid` if no remote shell could start it. */
export function planLaunch(request: OpenRequest, device: Device): Launch {
  const { prelude = [], shellArgs = [] } = device;
  const { command: [program, ...given] = [], env = {}, pipes = [] } = request;
  const hasTerminal = request.pty !== false;
  const tag = `pstdio-${randomId()}`;
  const { steps, faults, programWord } = prepare(request, tag);
  const args = program === undefined ? shellArgs : given;
  const run = ["exec", programWord, ...args.map(quote)].join(" ");
  checkText([...steps, run].join("; "));

  /** `far` has those of the device's own variables on which the hooks depend. */
  function scriptFor(far: { SHELL: string; ENV: string }): { script: string; markSecret?: string | undefined } {
    // Even numbers are quoted, because the request may have set IFS.
    const report = `printf '\\001${tag}:pid:%s:%s;' "$$" "$pstdio_born"`;
    if (!hasTerminal) {
      // The shell keeps the server's stderr open, because containerd ends a program's input when either output closes.
      const stderr = pipes.includes("stderr") ? `printf '\\001${tag}:stderr;' >&2` : "exec 4>&2 2>&1";
      return { script: [stderr, ...steps, report, ...runAndMarkEnd(run, request, device, tag)].join("; ") };
    }
    const known = { ...(far.ENV && { ENV: far.ENV }), ...env };
    const shell = { program: program ?? ((env.SHELL ?? far.SHELL) || "/bin/sh"), args, env: known };
    const hooks = planInjection(shell, "/tmp");
    const start = hooks ? startWithHooks(shell, hooks, { program: programWord, hooks: quote(hooks.script) }) : run;
    return { script: ["stty echo 2>/dev/null", ...steps, report, start].join("; "), markSecret: hooks?.markSecret };
  }

  return {
    launcher: [
      NOTE_BIRTH,
      ...prelude,
      // Where there is no `stty`, the echo comes before the last report, and is dropped with it.
      ...(hasTerminal ? ["stty -echo 2>/dev/null"] : []),
      `printf '\\001${tag}:ready:%s\\001%s\\001' "$SHELL" "$ENV"`,
      LOAD_SCRIPT,
    ].join("; "),

    async start(stream) {
      const stderrReport = stream.stderr && ignorable(readReport(stream.stderr, new RegExp(`\x01${tag}:stderr;`)));
      async function reported(pattern: string): Promise<string[]> {
        const report = await readReport(stream.output, new RegExp(`\x01${tag}:${pattern}`));
        if ("fields" in report) return report.fields;
        const other = await stderrReport;
        const said = JSON.stringify(report.said + (other && "said" in other ? other.said : ""));
        throw new RpcError(
          "unavailable",
          `The server ran no POSIX shell, which command, cwd and env need. It said ${said}`,
        );
      }

      const [SHELL = "", ENV = ""] = await reported("ready:([^\\x01]*)\\x01([^\\x01]*)\\x01");
      const { script, markSecret } = scriptFor({ SHELL, ENV });
      const [, [kind, number, born = ""]] = await Promise.all([
        stream.write(encodeScript(script)),
        reported("(pid|fault):(\\d+):?(\\d*);"),
      ]);
      if (kind === "fault") throw new RpcError("invalid", faults[Number(number)] ?? "Cannot start the program");
      if (stderrReport) await stderrReport.then(() => stream.write(Buffer.from("\n")));
      const endMark = hasTerminal ? undefined : Buffer.from(`\x01${tag}:end;`);
      return { process: { pid: Number(number), born }, markSecret, endMark };
    },
  };
}

/**
 * Makes the steps that enter the folder, set the variables and find the program. One that fails reports its place in
 * `faults`. After them, `programWord` expands to the program.
 */
function prepare(request: OpenRequest, tag: string): { steps: string[]; faults: string[]; programWord: string } {
  const { command: [program] = [], cwd, env = {}, pty } = request;
  const faults: string[] = [];
  const steps: string[] = [];
  const demand = (test: string, fault: string): void => {
    steps.push(`${test} || { printf '\\001${tag}:fault:${faults.push(fault) - 1};'; exit 1; }`);
  };

  if (cwd !== undefined) {
    // The prefix keeps `cd` from reading the name as an option or searching CDPATH.
    const folder = quote(cwd.startsWith("/") ? cwd : `./${cwd}`);
    const cannot = `Cannot start in ${JSON.stringify(cwd)}: it`;
    demand(`[ -e ${folder} ]`, `${cannot} does not exist`);
    demand(`[ -d ${folder} ]`, `${cannot} is not a folder`);
    demand(`cd ${folder}`, `${cannot} may not be entered`);
  }
  for (const [name, value] of Object.entries(env)) {
    if (!/^[A-Za-z_]\w*$/.test(name)) {
      throw new RpcError("invalid", `A remote shell cannot set a variable named ${JSON.stringify(name)}`);
    }
    steps.push(`export ${quote(`${name}=${value}`)}`);
  }
  // With no locale at all, programs would escape every character beyond ASCII.
  if (pty !== false) steps.push('[ -n "$LC_ALL$LC_CTYPE${LANG+set}" ] || export LANG=C.UTF-8');
  if (program === undefined) return { steps, faults, programWord: '"${SHELL:-/bin/sh}"' };

  const word = quote(program);
  const cannot = `Cannot run ${JSON.stringify(program)}:`;
  if (program.includes("/")) {
    demand(`[ -e ${word} ]`, `${cannot} program not found`);
    demand(isExecutable(word), `${cannot} it is not an executable file`);
    return { steps, faults, programWord: word };
  }
  // Search by hand, because `command -v` also finds builtins, which `exec` cannot run. Skip relative entries unless the
  // request set PATH itself, so that an approved name cannot run a file in the working folder.
  const skip = "PATH" in env ? "" : "case $d in /*) ;; *) continue;; esac; ";
  const file = `"\${d:-.}"/${word}`;
  const search = `for d in $PATH; do ${skip}${isExecutable(file)} && printf %s ${file} && exit; done`;
  demand(`pstdio_file=$( (set -f; IFS=:; ${search}; exit 1) )`, `${cannot} program not found on PATH`);
  return { steps, faults, programWord: '"$pstdio_file"' };
}

/** Makes the steps that run a program with no terminal. The shell stays, to print the end mark. */
function runAndMarkEnd(run: string, { pipes = [] }: OpenRequest, { outlastsInput }: Device, tag: string): string[] {
  const isApart = pipes.includes("stderr");
  const mark = `printf '\\001${tag}:end;%0${STATUS_DIGITS}d' "$1"`;
  return [
    // Wait until both reports have been read. A flood on one stream could otherwise hold up the report on the other.
    ...(isApart ? ["read -r pstdio_go || exit"] : []),
    ...(pipes.includes("stdin") ? [] : ["exec </dev/null"]),
    // The shell's own stderr is dropped, or it would add "Killed" to the program's.
    "exec 3>&2 2>/dev/null",
    // Outlast a signal to the group. A server may close the streams when this shell ends, while the program still saves.
    ...STOP_SIGNALS.map((name) => `trap pstdio_signal=${name} ${name}`),
    `(${run} 2>&3 3>&- 4>&-)`,
    'set -- "$?"',
    ...(isApart ? [`${mark} >&3`] : []),
    mark,
    // After a signal it does not stay, since the host is waiting for the group to end.
    ...(outlastsInput && pipes.includes("stdin") ? ['[ -n "$pstdio_signal" ] || cat >/dev/null'] : []),
    // If the signal ended the program, end the same way, so that the server reports it.
    '[ "$1" -gt 128 ] && [ "$(kill -l "$1")" = "$pstdio_signal" ] && trap - "$pstdio_signal" && kill -"$pstdio_signal" "$$"',
    'exit "$1"',
  ];
}

function checkText(text: string): void {
  if (text.includes("\0")) throw new RpcError("invalid", "command, cwd and env cannot contain a NUL character");
  const size = Buffer.byteLength(text);
  if (size <= MAX_SSH_COMMAND_BYTES) return;
  throw new RpcError(
    "invalid",
    `command, cwd and env may take ${MAX_SSH_COMMAND_BYTES} bytes over SSH or in a pod, got ${size}`,
  );
}

function isExecutable(file: string): string {
  return `[ -f ${file} ] && [ -x ${file} ]`;
}
