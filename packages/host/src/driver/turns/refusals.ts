// The errors of input that was not sent.
import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import type { Verdict } from "../state.ts";

export function overtaken(signal: AbortSignal): RpcError {
  signal.throwIfAborted();
  return new RpcError("aborted", "Ctrl-C overtook this input");
}

export const refusal = (problem: string, { summary }: Verdict, reason: string): RpcError =>
  new RpcError("busy", problem, summary.screen, reason);

export const unsupportedShell = (problem: string): RpcError =>
  new RpcError("unavailable", problem, undefined, "unsupported-shell");

export const atMenu = (problem: string, menu: ShownMenu): RpcError =>
  new RpcError("busy", `${problem}: ${JSON.stringify(menu.question)}`, asPrompt(menu), "menu");
