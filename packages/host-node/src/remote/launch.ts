// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import type { Readable } from "node:stream";
import { MAX_SSH_COMMAND_BYTES, type OpenRequest } from "@pstdio/contract";
import { markShell } from "@pstdio/host";
import { randomId } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { quote } from "shlex";

/** This much is kept of what the remote shell prints before the report, to explain why no report came. */
const PREAMBLE_BYTES = 1024;
/** The exit status follows the end mark, padded to this length. */
const STATUS_DIGITS = 3;

/**
 * SSH and Kubernetes cannot set a program's folder, pass few variables or none, and do not tell its process id. So a
 * script enters the folder, sets the variables and looks for the program. It then prints a short report, with its
 * process id or what went wrong, and runs the program.
 */
export interface Launch {
  /** The text to pass to `/bin/sh -c`. */
  script: string;
  /** Present if the program is a shell that has been given the hooks. */
  markSecret: string | undefined;
  /**
   * The script prints this after a program that has no terminal has exited. The stream itself ends too late, because
   * the server also waits for the program's background children.
   */
  endMark: Buffer | undefined;
  /** Removes the report from the output and returns the program's process, or throws what the script found wrong. */
  started(output: Readable): Promise<RemoteProcess>;
}

export interface RemoteProcess {
  pid: number;
  /**
   * The process's start time, if the prelude put it in `pstdio_born`. It tells this process from a later one with the
   * same id.
   */
  born: string;
}

/** What differs between the kinds of remote device. */
interface Device {
  /** Shell commands that run before the rest of the script. */
  prelude?: string[];
  /** The arguments of the user's shell, which runs when the request has no command. */
  shellArgs?: string[];
}

export function planLaunch(request: OpenRequest, { prelude = [], shellArgs = [] }: Device): Launch {
  const { command = [], cwd, env = {}, pty } = request;
  const tag = `pstdio-${randomId()}`;
  const faults: string[] = [];
  const steps = [...(pty === false ? ["exec </dev/null 2>&1"] : []), ...prelude];
  const demand = (test: string, fault: string): void => {
    steps.push(`${test} || { printf '${tag}:fault:${faults.push(fault) - 1};'; exit 1; }`);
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
  const [program] = command;
  const marked = markShell(request);
  const started = marked?.request.command ?? command;
  const words = started.map(quote);
  if (program !== undefined) {
    const word = quote(program);
    const cannot = `Cannot run ${JSON.stringify(program)}:`;
    if (program.includes("/")) {
      demand(`[ -e ${word} ]`, `${cannot} program not found`);
      demand(isExecutable(word), `${cannot} it is not an executable file`);
    } else {
      // Search by hand, because `command -v` also finds builtins, which `exec` cannot run. Skip relative entries unless
      // the request set PATH itself, so that an approved name cannot run a file in the working folder.
      const skip = "PATH" in env ? "" : "case $d in /*) ;; *) continue;; esac; ";
      const file = `"\${d:-.}"/${word}`;
      const search = `for d in $PATH; do ${skip}${isExecutable(file)} && printf %s ${file} && exit; done`;
      demand(`pstdio_file=$( (set -f; IFS=:; ${search}; exit 1) )`, `${cannot} program not found on PATH`);
      words[started.indexOf(program)] = '"$pstdio_file"';
    }
  }
  // Even numbers are quoted, because the request may have set IFS.
  steps.push(`printf '${tag}:pid:%s:%s;' "$$" "$pstdio_born"`);
  const run = ["exec", ...(program === undefined ? ['"${SHELL:-/bin/sh}"', ...shellArgs] : words)].join(" ");
  if (pty === false) {
    // The shell stays to print the mark. Its own stderr is dropped, or it would add "Killed" to the program's output.
    steps.push("exec 2>/dev/null", `(${run} 2>&1)`, 'set -- "$?"');
    // The mark's first byte is written as an escape, so a program that lists processes does not print the mark.
    steps.push(`printf '\\001${tag}:end;%0${STATUS_DIGITS}d' "$1"`, 'exit "$1"');
  } else steps.push(run);
  const endMark = pty === false ? Buffer.from(`\x01${tag}:end;`) : undefined;

  const script = steps.join("; ");
  if (script.includes("\0")) throw new RpcError("invalid", "command, cwd and env cannot contain a NUL character");
  return { script, endMark, markSecret: marked?.markSecret, started: (output) => readReport(output, tag, faults) };
}

/** Returns `text`, or throws if it is too long to be one argument of a program. */
export function withinLimit(text: string, where: string): string {
  const size = Buffer.byteLength(text);
  if (size <= MAX_SSH_COMMAND_BYTES) return text;
  throw new RpcError("invalid", `command, cwd and env may take ${MAX_SSH_COMMAND_BYTES} bytes ${where}, got ${size}`);
}

function isExecutable(file: string): string {
  return `[ -f ${file} ] && [ -x ${file} ]`;
}

async function readReport(output: Readable, tag: string, faults: string[]): Promise<RemoteProcess> {
  const pattern = new RegExp(`${tag}:(pid|fault):(\\d+):?(\\d*);`);
  let seen = Buffer.alloc(0);
  for await (const bytes of output.iterator({ destroyOnReturn: false })) {
    seen = Buffer.concat([seen.subarray(-PREAMBLE_BYTES), bytes]);
    const report = pattern.exec(seen.toString("latin1"));
    if (!report) continue;
    if (report[1] === "fault") throw new RpcError("invalid", faults[Number(report[2])] ?? "Cannot start the program");
    output.unshift(seen.subarray(report.index + report[0].length));
    return { pid: Number(report[2]), born: report[3] ?? "" };
  }
  const said = JSON.stringify(seen.subarray(-PREAMBLE_BYTES).toString().trim());
  throw new RpcError("unavailable", `The server ran no POSIX shell, which command, cwd and env need. It said ${said}`);
}

/**
 * Yields the bytes of `source` up to `mark`, or all of them if it never comes. `onStatus` gets the exit status that
 * follows the mark. The mark's first byte must not occur again inside it.
 */
export async function* untilMark(
  source: Readable,
  mark: Buffer,
  onStatus?: (code: number) => void,
): AsyncGenerator<Uint8Array> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of source.iterator({ destroyOnReturn: false })) {
    const bytes: Buffer = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const found = bytes.indexOf(mark);
    const last = bytes.lastIndexOf(mark[0] as number);
    const mayBeCut = last >= 0 && bytes.subarray(last).equals(mark.subarray(0, bytes.length - last));
    const end = found >= 0 ? found : mayBeCut ? last : bytes.length;
    if (end > 0) yield bytes.subarray(0, end);
    held = bytes.subarray(end);
    if (found === -1 || held.length < mark.length + STATUS_DIGITS) continue;
    return onStatus?.(Number(held.toString("latin1", mark.length, mark.length + STATUS_DIGITS)));
  }
  if (held.length > 0) yield held;
}
