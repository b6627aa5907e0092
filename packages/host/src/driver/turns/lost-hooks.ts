import { RpcError } from "@pstdio/rpc";
import { shellName } from "../../shells/injection.ts";
import type { Observation } from "../observe/observer.ts";
import type { TurnParts, Turns } from "./turn.ts";

/** `exec` with a program, and not only with redirections. */
const REPLACES_SHELL = /(?:^|[;&|{\n]|\b(?:then|do|and|or))\s*exec\s+[^\d<>{&\s]/;
const QUOTED = /'[^']*'|"[^"]*"/g;
/** The builtins that borrow the shell's line editor. */
const USES_EDITOR = /\b(?:read|vared)\b/;

/**
 * For a shell whose last mark was a command's, and that is now waiting for input. It throws if that is a new prompt
 * which no hook will ever mark, as after `exec bash`, and not the command asking a question.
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
  // In these two, only the line editor asks for bracketed paste.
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
