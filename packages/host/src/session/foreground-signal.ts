import type { Foreground, Probe } from "@pstdio/contract";
import { unlessAborted } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { builtInProfiles, isShell } from "@pstdio/terminal-rules/profiles";
import { programOf } from "./foreground.ts";
import type { Session } from "./session.ts";

/** An argument with which a shell runs a script or a command, and shows no prompt. */
const NOT_INTERACTIVE = /^(?:[^-]|-[a-z]*c[a-z]*$|--command)/;

/** Sends one signal to the foreground job. It sends nothing, and throws, where that could be a shell at its prompt. */
export async function signalForeground(session: Session, signal: string, wanted: AbortSignal): Promise<void> {
  // The probe comes first, because behind an adapter it brings the foreground up to date.
  const probe = await unlessAborted(
    session.channel?.probe?.().catch(() => undefined),
    wanted,
  );
  const { channel } = session;
  if (!channel) throw new RpcError("closed", "The program has exited", undefined, "exited");
  if (!channel.signalForeground) throw unknownJob("This device cannot tell which job is in the foreground");
  const foreground = channel.foreground?.();
  if (foreground && isRelay(foreground.name) && probe?.isCanonical === false) {
    throw unknownJob(`The foreground job is behind ${foreground.name}, out of this device's reach`);
  }
  const mayBeShell = !foreground || isShell(foreground.name);
  if (mayBeShell && mayBeAtPrompt(session, foreground, probe)) throw atPrompt();
  // The job may end at any moment, so the device itself checks that the shell has not got the terminal back.
  const onlyJob = foreground?.isJob === true || (mayBeShell && startedAsShell(session));
  if (!(await unlessAborted(channel.signalForeground(signal, onlyJob), wanted))) throw atPrompt();
}

function mayBeAtPrompt(session: Session, foreground: Foreground | undefined, probe: Probe | undefined): boolean {
  if (!foreground) return session.marks.latest?.kind === "prompt";
  // No marks describe a shell that was started later. The kernel cannot tell its prompt from a script's question.
  const isLaterShell = foreground.isJob || foreground.name !== programOf(session);
  return isLaterShell && probe?.reading !== "no";
}

function startedAsShell(session: Session): boolean {
  const args = session.request.command?.slice(1) ?? [];
  if (session.marks.secret) return true;
  return isShell(programOf(session)) && (args.includes("-i") || !args.some((arg) => NOT_INTERACTIVE.test(arg)));
}

function isRelay(name: string): boolean {
  return builtInProfiles().some(
    ({ kind, processes }) => kind === "relay" && Array.isArray(processes) && processes.includes(name),
  );
}

function unknownJob(why: string): RpcError {
  return new RpcError("unavailable", `${why}, so nothing was signalled`, undefined, "unknown-job");
}

function atPrompt(): RpcError {
  return new RpcError(
    "unavailable",
    "A shell has the terminal and runs no job, so nothing was signalled",
    undefined,
    "no-job",
  );
}
