import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { getPriority } from "node:os";
import { promisify } from "node:util";
import { messageOf, unlessThrown } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { loadLibc } from "../platform/libc.ts";
import { readProcFile } from "../platform/linux-proc.ts";
import type { Environment, Launch, Platform, Pty } from "../platform/platform.ts";

// A program inherits its priority, processors, umask and limits, and the keeper's are those of whoever started it. So
// on Linux a host sends its own with each spawn, and the keeper makes up the difference.

/** The settings travel among the program's variables, since an older keeper would refuse a new field. */
const VARIABLE = "PSTDIO_CALLER_SETTINGS";

/** `prlimit`'s names, in the order of `/proc/self/limits`. */
// biome-ignore format: a list
const LIMITS = [
  "cpu", "fsize", "data", "stack", "core", "rss", "nproc", "nofile", "memlock", "as", "locks", "sigpending", "msgqueue",
  "nice", "rtprio", "rttime",
];

/** Ways of logging in allow different numbers of open files. Above this, that is no reason to refuse a program. */
const AMPLE_FILES = 65_536;

/** The caller's `PATH` is not searched, because a guest may have chosen it. The last is NixOS's. */
const SYSTEM_FOLDERS = ["/usr/bin", "/bin", "/run/current-system/sw/bin"];

/** `chrt`'s names for the scheduling policies, by their numbers. */
const POLICIES: Record<number, string> = { 0: "other", 1: "fifo", 2: "rr", 3: "batch", 5: "idle" };

const SYS_IOPRIO_GET: Record<string, number> = { x64: 252, arm64: 31 };
const IOPRIO_WHO_PROCESS = 1;

const TRIAL_TIMEOUT_MS = 10_000;

interface Settings {
  nice: number;
  policy: number;
  realTimePriority: number;
  /** The class, above 13 bits that hold the level. */
  ioPriority: number;
  /** A mask, in hexadecimal. */
  processors: string;
  /** In octal. */
  umask: string;
  /** `soft:hard` for each of `LIMITS`. */
  limits: string[];
  noNewPrivileges: boolean;
  hasSeccomp: boolean;
}

function ownSettings(): Settings {
  const status = readProcFile("/proc/self/status");
  const field = (name: string): string => new RegExp(`^${name}:\\s*(\\S+)`, "m").exec(status)?.[1] ?? "";
  const limits = readProcFile("/proc/self/limits").matchAll(/ (\d+|unlimited) +(\d+|unlimited) /g);
  const stat = readProcFile("/proc/self/stat");
  const [realTimePriority = 0, policy = 0] = stat.slice(stat.lastIndexOf(")")).split(" ").slice(38).map(Number);
  return {
    nice: getPriority(),
    policy,
    realTimePriority,
    ioPriority: ioPriority(),
    processors: field("Cpus_allowed").replaceAll(",", ""),
    umask: field("Umask"),
    limits: Array.from(limits, ([, soft, hard]) => `${soft}:${hard}`),
    noNewPrivileges: field("NoNewPrivs") === "1",
    hasSeccomp: field("Seccomp") === "2",
  };
}

function ioPriority(): number {
  const call = SYS_IOPRIO_GET[process.arch];
  if (call === undefined) return 0;
  return Math.max(0, loadLibc().func("long syscall(long, ...)")(call, "int", IOPRIO_WHO_PROCESS, "int", 0));
}

/** Adds this process's settings to the variables of a program that the keeper is to start. */
export function withCallerSettings({ [VARIABLE]: _, ...env }: Environment): Environment {
  // Only Linux has these files.
  const settings = unlessThrown(ownSettings);
  return settings ? { ...env, [VARIABLE]: JSON.stringify(settings) } : env;
}

/** Starts a program in the keeper as its caller would have, or rejects if the keeper cannot. */
export async function startAsCaller(given: Launch, platform: Platform): Promise<Pty> {
  const { [VARIABLE]: sent, ...env } = given.env;
  const launch = { ...given, env };
  if (sent === undefined) return platform.start(launch);
  const [wanted, own]: [Settings, Settings] = [JSON.parse(sent), ownSettings()];
  if (own.noNewPrivileges && !wanted.noNewPrivileges) throw refusal("it has no_new_privs, so sudo would not work");
  if (own.hasSeccomp && !wanted.hasSeccomp) throw refusal("it is under a seccomp filter");

  const [file, ...args] = wrappers(wanted, own);
  if (file) await tryOut(file, args);
  const wrapped = file ? { ...launch, file, word: file, args: [...args, launch.word, ...launch.args] } : launch;
  if (wanted.umask === own.umask) return platform.start(wrapped);
  const umask = process.umask(wanted.umask);
  try {
    return platform.start(wrapped);
  } finally {
    process.umask(umask);
  }
}

/** The command that makes up the difference. Each of its programs changes one setting and then becomes the next. */
function wrappers(wanted: Settings, own: Settings): string[] {
  const limits = LIMITS.flatMap((name, at) => {
    const [theirs, ours] = [wanted.limits[at], own.limits[at]];
    const isAmple =
      name === "nofile" && [theirs, ours].every((limit) => Number.parseInt(`${limit}`, 10) >= AMPLE_FILES);
    return theirs === ours || isAmple ? [] : [`--${name}=${theirs}`];
  });
  const words: string[] = [];
  if (wanted.nice !== own.nice) words.push(systemProgram("nice"), "-n", `${wanted.nice - own.nice}`, "--");
  if (wanted.policy !== own.policy || wanted.realTimePriority !== own.realTimePriority)
    words.push(systemProgram("chrt"), `--${POLICIES[wanted.policy] ?? "other"}`, `${wanted.realTimePriority}`);
  if (wanted.ioPriority !== own.ioPriority) {
    const ioClass = wanted.ioPriority >> 13;
    // Only the real-time and best-effort classes have levels.
    const level = ioClass === 1 || ioClass === 2 ? [`-n${wanted.ioPriority & 7}`] : [];
    words.push(systemProgram("ionice"), `-c${ioClass}`, ...level, "--");
  }
  if (wanted.processors !== own.processors) words.push(systemProgram("taskset"), `0x${wanted.processors}`);
  if (wanted.noNewPrivileges !== own.noNewPrivileges) words.push(systemProgram("setpriv"), "--no-new-privs", "--");
  if (limits.length > 0) words.push(systemProgram("prlimit"), ...limits, "--");
  return words;
}

/** Lets the kernel say whether the changes are allowed. `nice` only complains when one is not, and carries on. */
async function tryOut(file: string, args: string[]): Promise<void> {
  const options = { env: {}, timeout: TRIAL_TIMEOUT_MS };
  const { stderr } = await promisify(execFile)(file, [...args, systemProgram("true")], options).catch((error) => ({
    stderr: String(error.stderr || messageOf(error)),
  }));
  if (stderr) throw refusal(`it may not take this caller's priority, processors or limits (${stderr.trim()})`);
}

function systemProgram(name: string): string {
  const file = SYSTEM_FOLDERS.map((folder) => `${folder}/${name}`).find(existsSync);
  if (!file) throw refusal(`it needs the program ${name} to take this caller's settings`);
  return file;
}

function refusal(problem: string): RpcError {
  const keeper = `The keeper (process ${process.pid}) was started by a process with other settings`;
  const message = `${keeper}: ${problem}. Use another state folder, or end its sessions first`;
  return new RpcError("unavailable", message, undefined, "keeper-settings");
}
