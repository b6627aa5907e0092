import { RpcError } from "@pstdio/rpc";
import { shellName } from "../../shells/injection.ts";
import type { Observation } from "../observe/observer.ts";
import type { TurnParts, Turns } from "./turn.ts";

/** Matches an `exec` that names a program, and not one that only redirects. */
const REPLACES_SHELL = /(?:^|[;&|{\n]|\b(?:then|do|and|or))\s*exec\s+[^\d<>{&\s]/;
const QUOTED = /'[^']*'|"[^"]*"/g;
/** The builtins that borrow the shell's line editor. */
const USES_EDITOR = /\b(?:read|vared)\b/;

/**
 * Call this when a shell is waiting for input in the middle of a command. Either the command is asking a question, or
 * the shell has been replaced, as by `exec bash`, and no hook will mark its prompts again. It throws in the second
 * case.
 */
export async function checkHooks(
  { session, screen, turns }: TurnParts & { turns: Turns },
  { state }: Observation,
): Promise<void> {
  const { channel, request } = session;
  const isJob = channel?.foreground?.()?.isJob;
  if (isJob) return;
  const [{ bracketedPaste }, { place }] = await Promise.all([screen.ask("modes"), screen.glance()]);
  const turn = turns.latest;
  const command = turn && !turn.ending ? turn.options.input.replace(QUOTED, "x") : "";
  const name = shellName(channel?.program ?? request.command?.[0] ?? "");
  // In Bash and Zsh, only the line editor turns on bracketed paste.
  const showsEditor =
    isJob === false &&
    bracketedPaste &&
    place === "prompt" &&
    ["bash", "zsh"].includes(name) &&
    !USES_EDITOR.test(command);
  const isAnother = isJob === false && name !== "pwsh" && state.foregroundProcess !== name;
  if (session.marks.latest?.kind !== "command" || !(showsEditor || isAnother || REPLACES_SHELL.test(command))) return;
  const message = "The shell's hooks are gone, as after exec, so run cannot tell where a command ends: use submit";
  throw new RpcError("unavailable", message, undefined, "no-hooks");
}
