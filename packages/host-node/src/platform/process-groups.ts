import type { Foreground } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { isShell } from "@pstdio/terminal-rules/profiles";
import type { PosixCalls } from "./libc.ts";

/** Facts about processes, which Linux and macOS each provide in their own way. */
export interface ProcessTable {
  pids(): number[];
  /** The children of a process, where they can be listed more cheaply than all processes. */
  children?(pid: number): number[] | undefined;
  /** The name of a process's program, which the kernel may have cut short. */
  name(pid: number): string | undefined;
  /** Whether a process that the host started has become the program that it was asked to run. */
  hasStarted(pid: number): boolean;
  /** Whether a process has ended and only waits to be reaped, which an exiting host no longer does. */
  isZombie?(pid: number): boolean;
}

/** Linux cuts a program's name to this length. macOS allows more. */
const CUT_NAME_LENGTH = 15;

/**
 * Other signals are followed by SIGCONT, to wake a stopped program. These either work without it, or would be undone by
 * it.
 */
const NEEDS_NO_WAKING = new Set(["SIGKILL", "SIGCONT", "SIGSTOP", "SIGTSTP", "SIGTTIN", "SIGTTOU"]);

/** The process groups of one terminal: the program's own, whose id is also the session's, and those of its jobs. */
export class ProcessGroups {
  readonly #leader: number;
  readonly #program: string;
  readonly #calls: PosixCalls;
  readonly #processes: ProcessTable;
  readonly #hungUp = new Set<number>();
  #leaderPhase: "starting" | "running" | "exited" = "starting";

  constructor(leader: number, program: string, system: { calls: PosixCalls; processes: ProcessTable }) {
    this.#leader = leader;
    this.#program = program;
    this.#calls = system.calls;
    this.#processes = system.processes;
  }

  leaderExited(): void {
    this.#leaderPhase = "exited";
  }

  /** Whether the program runs, or another process in its group that we may signal. */
  isAlive(): boolean {
    const calls = this.#calls;
    const runs = (pid: number): boolean => calls.kill(pid, 0) && !this.#processes.isZombie?.(pid);
    if (this.#leaderPhase !== "exited" && runs(this.#leader)) return true;
    if (this.#isIdReused() || !calls.kill(-this.#leader, 0)) return false;
    // Zombies are members too, and stay for good in a container whose first process reaps no orphans.
    const hasMember = (): boolean =>
      this.#processes.pids().some((pid) => calls.getpgid(pid) === this.#leader && runs(pid));
    // One pass would miss the child of a member that forks and exits during it.
    return hasMember() || hasMember();
  }

  kill(signal: string): void {
    const calls = this.#calls;
    const exited = this.#leaderPhase === "exited";
    if (this.#isIdReused()) return;

    const jobs = this.#jobs();
    // Straight after the fork, the program has no group of its own yet.
    if (!calls.kill(-this.#leader, signal) && !exited) calls.kill(this.#leader, signal);
    if (!NEEDS_NO_WAKING.has(signal)) calls.kill(-this.#leader, "SIGCONT");

    for (const group of jobs) {
      if (this.#hungUp.has(group)) continue;
      this.#hungUp.add(group);
      calls.kill(-group, "SIGHUP");
      calls.kill(-group, "SIGCONT");
    }
  }

  /** As a channel's. `master` is `undefined` once the terminal is closed. */
  signalForeground(master: number | undefined, signal: string, onlyJob: boolean): boolean {
    const group = master === undefined ? 0 : this.#calls.tcgetpgrp(master);
    if (onlyJob && group === this.#leader) return false;
    if (group > 1 && this.#calls.kill(-group, signal)) return true;
    const problem = "The terminal has no foreground job that this user may signal";
    throw new RpcError("unavailable", problem, undefined, "unknown-job");
  }

  foreground(master: number): Foreground | undefined {
    if (this.#leaderPhase === "starting") {
      if (!this.#processes.hasStarted(this.#leader)) return { name: this.#program, isJob: false };
      this.#leaderPhase = "running";
    }
    const group = this.#calls.tcgetpgrp(master);
    const name = group > 0 ? this.#groupName(group) : undefined;
    if (name === undefined) return undefined;
    const wasCut = name.length >= CUT_NAME_LENGTH && this.#program.startsWith(name);
    const isJob = group !== this.#leader;
    const backgroundJob = !isJob && isShell(name) && this.#backgroundJob();
    return { name: wasCut ? this.#program : name, isJob, ...(backgroundJob && { backgroundJob }) };
  }

  /** A shell gives each job a group of its own. A child in another session would not notice the terminal closing. */
  #backgroundJob(): string | undefined {
    const [calls, processes, leader] = [this.#calls, this.#processes, this.#leader];
    const job = (processes.children?.(leader) ?? processes.pids()).find(
      (pid) => calls.getsid(pid) === leader && calls.getpgid(pid) !== leader && !processes.isZombie?.(pid),
    );
    return job === undefined ? undefined : processes.name(job);
  }

  /**
   * If a process has the leader's id after the exit, the id has been reused. That happens only once its group and
   * session are empty, so nothing of ours is left.
   */
  #isIdReused(): boolean {
    return this.#leaderPhase === "exited" && this.#calls.getsid(this.#leader) !== -1;
  }

  #jobs(): Set<number> {
    const members = this.#processes.pids().filter((pid) => this.#calls.getsid(pid) === this.#leader);
    // Leave out ids of 1 or less, because `kill` would take their negatives to mean far more than one group.
    return new Set(members.map((pid) => this.#calls.getpgid(pid)).filter((id) => id > 1 && id !== this.#leader));
  }

  #groupName(group: number): string | undefined {
    const name = this.#processes.name(group);
    if (name !== undefined) return name;
    // A pipeline outlives its first program, as in `cat file | less`.
    const member = this.#processes.pids().find((pid) => this.#calls.getpgid(pid) === group);
    return member === undefined ? undefined : this.#processes.name(member);
  }
}
