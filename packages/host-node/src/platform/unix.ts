import { closeSync, constants, openSync } from "node:fs";
import { posix } from "node:path";
import { pause } from "@pstdio/plumbing/async";
import type { Starter } from "./child.ts";
import type { PosixCalls } from "./libc.ts";
import type { InspectTerminal } from "./linux-inspection.ts";
import { Master } from "./master.ts";
import type { Launch, Platform, Pty } from "./platform.ts";
import { ProcessGroups, type ProcessTable } from "./process-groups.ts";
import type { TerminalInput } from "./terminal-input.ts";
import { startOnPipe } from "./unix-pipe.ts";

export interface UnixSystem {
  starter: Starter;
  calls: PosixCalls;
  processes: ProcessTable;
  input: TerminalInput;
  utf8Locale?: string;
  lineLimit?: number;
  shellArgs?: readonly string[];
  /** Called when a program on a terminal has exited. */
  afterExit?: (() => void) | undefined;
  /** This is absent if the system does not show what a process is waiting for. */
  inspectTerminal?: InspectTerminal | undefined;
}

/** Where `execvp` looks when there is no `PATH`. */
const DEFAULT_PATH = "/bin:/usr/bin";

/** The longest delay between checks whether the children of a killed program have ended. */
const GRACE_POLL_MS = 50;

const STARTING = { reading: "no", isRunning: true } as const;

/** Builds the platform for Linux or macOS. Everything that differs between them is in `system`. */
export function unixPlatform(system: UnixSystem): Platform {
  return {
    path: posix,
    utf8Locale: system.utf8Locale,
    lineLimit: system.lineLimit,
    shellArgs: system.shellArgs ?? [],
    variableName: (name) => name,
    shells: (env) => [...(env.SHELL ? [env.SHELL] : []), "zsh", "bash", "sh", "/bin/sh"],
    programFiles(word, cwd, env) {
      const folders = word.includes("/") ? [""] : (env.PATH ?? DEFAULT_PATH).split(":");
      return folders.map((folder) => posix.resolve(cwd, folder, word));
    },
    start: (launch) => start(launch, system),
    startPiped: (launch, pipes = []) => startOnPipe(launch, pipes, system),
  };
}

function start(launch: Launch, system: UnixSystem): Pty {
  const { starter, calls, input, inspectTerminal } = system;
  const forked = starter.onTerminal(launch);
  const groups = new ProcessGroups(forked.pid, launch.program, system);

  let slave: number | undefined;
  let master: Master;
  try {
    // Otherwise, any program that the app starts later would inherit this terminal, and could read it and type into it.
    calls.closeOnExec(forked.master);
    // Keep the program's side open too. Otherwise the master sees a hangup at the exit, which Node reports before the
    // last bytes have been read.
    slave = openSync(forked.slavePath, constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK);
    master = new Master(forked.master);
  } catch (error) {
    calls.close(forked.master);
    if (slave !== undefined) closeSync(slave);
    groups.kill("SIGKILL");
    throw error;
  }

  const inspectGroup = inspectTerminal?.({ leader: forked.pid, slave });
  const release = (): void => {
    if (slave === undefined) return;
    master.close();
    closeSync(slave);
    slave = undefined;
  };

  // Children that are still saving their work would fail at their next message if the terminal were closed.
  let isInGrace = false;
  const releaseAfterGrace = async (): Promise<void> => {
    for (let ms = 1; isInGrace && groups.isAlive(); ms = Math.min(2 * ms, GRACE_POLL_MS)) await pause(ms);
    release();
  };

  return {
    pid: forked.pid,
    get slave() {
      return slave;
    },
    output: master.output,
    exit: forked.exit.then((exit) => {
      groups.leaderExited();
      void releaseAfterGrace();
      system.afterExit?.();
      return exit;
    }),
    write: (bytes) => master.write(bytes),
    resize(cols, rows) {
      if (master.fd !== undefined) starter.resize(master.fd, cols, rows);
    },
    kill(signal) {
      isInGrace = signal !== "SIGKILL";
      groups.kill(signal);
    },
    isAlive: () => groups.isAlive(),
    signalForeground: (signal, onlyJob) => groups.signalForeground(master.fd, signal, onlyJob),
    foreground: () => (master.fd === undefined ? undefined : groups.foreground(master.fd)),
    probe() {
      if (slave === undefined || master.fd === undefined) return { hasUnreadInput: false };
      // The order matters. If the program reads its input just after this check, the next one finds it running.
      const hasUnreadInput = input.hasUnread(slave);
      const modes = input.modes(slave);
      if (!modes || !inspectGroup) return { hasUnreadInput, ...modes };
      const group = calls.tcgetpgrp(master.fd);
      // Straight after the fork, the program has not taken the terminal yet.
      const state = group > 0 ? inspectGroup(group, { isCanonical: modes.isCanonical, hasUnreadInput }) : STARTING;
      // The modes are read again, since a program sets them just before it starts to read.
      const seen = { hasUnreadInput, ...(input.modes(slave) ?? modes) };
      return state ? { ...seen, ...state, hasUnreadOutput: input.hasUnread(master.fd) } : seen;
    },
    discardInput() {
      const wasFull = master.abandonWrites();
      // Like the kernel, drop unread input when Ctrl-C is a signal. If the program reads Ctrl-C as a byte, keep that
      // input, unless the queue is so full that the key would not fit.
      if (slave !== undefined && (wasFull || input.modes(slave)?.sendsSignals)) input.flush(slave);
    },
    release,
  };
}
