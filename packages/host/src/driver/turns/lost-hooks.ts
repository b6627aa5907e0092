import { RpcError } from "@pstdio/rpc";
import { programOf } from "../../session/foreground.ts";
import { shellName } from "../../shells/injection.ts";
import type { PartsWithTurns } from "./turn.ts";

/** When a job ends, the shell has the foreground back before its mark arrives. This is how long the mark may take. */
const MARK_DUE_MS = 200;
/** The longest wait for a new shell to be seen at rest. One with a clock in its prompt looks busy after each tick. */
const REST_DUE_MS = 3000;

/** Matches an `exec` that names a program, and not one that only redirects. */
const REPLACES_SHELL = /(?:^|[;&|{\n]|\b(?:then|do|and|or))\s*exec\s+[^\d<>{&\s]/;
const QUOTED = /'[^']*'|"[^"]*"/g;
/** The builtins that borrow the shell's line editor. */
const USES_EDITOR = /\b(?:read|vared)\b/;

/**
 * A shell that is in the middle of a command may have been replaced, as by `exec bash`, so that no hook will mark its
 * prompts again. This throws if so. It can take a moment, in which the command may end.
 */
export async function checkHooks(driven: PartsWithTurns, signal: AbortSignal): Promise<void> {
  const { session, observer, activity, clock } = driven;
  if (!(await seemsUnhooked(driven))) return;

  const suspectedAt = clock.elapsed();
  for await (const { state } of observer.looksAhead(signal)) {
    const suspectedMs = activity.since(suspectedAt);
    if (session.hasEnded || !(await seemsUnhooked(driven))) return;
    if (state.waiting === true && suspectedMs >= MARK_DUE_MS) break;
    if (suspectedMs >= REST_DUE_MS) return;
  }
  throw noHooks("The shell's hooks are gone, as after exec, so run cannot tell where a command ends: use submit");
}

export function noHooks(message: string): RpcError {
  return new RpcError("unavailable", message, undefined, "no-hooks");
}

async function seemsUnhooked({ session, screen, turns }: PartsWithTurns): Promise<boolean> {
  const foreground = session.channel?.foreground?.();
  if (foreground?.isJob) return false;
  const [{ bracketedPaste }, { place }] = await Promise.all([screen.ask("modes"), screen.glance()]);
  if (session.marks.latest?.kind !== "command") return false;

  const turn = turns.latest;
  const command = turn && !turn.ending ? turn.options.input.replace(QUOTED, "x") : "";
  if (REPLACES_SHELL.test(command)) return true;
  if (!foreground) return false;

  const name = shellName(programOf(session));
  const isAnotherProgram = name !== "pwsh" && foreground.name !== name;
  // In Bash and Zsh, only the line editor turns on bracketed paste.
  const showsEditor = bracketedPaste && place === "prompt" && ["bash", "zsh"].includes(name);
  return isAnotherProgram || (showsEditor && !USES_EDITOR.test(command));
}
