import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import { hidesInputBox, isMenuKnown, type JudgedState } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Turn, Turns } from "./turn.ts";

/**
 * Pastes and presses Enter, and resolves the turn's number once both are written. Unless it is forced, it never presses
 * Enter on a dialog, where that would choose whatever is highlighted.
 */
export function submit(
  driver: Driver,
  turns: Turns,
  { text, force = false }: { text: string; force?: boolean },
  owner: AbortSignal,
): Promise<number> {
  const { input, until } = driver;
  const dialogIn = (state: JudgedState | undefined): ShownMenu | undefined => {
    const menu = force ? null : state?.verdict.menu;
    return menu?.kind === "arrows" && !menu.isAttached ? menu : undefined;
  };
  // An empty text is meant to confirm the highlighted option, and one character may be an option's shortcut.
  const isGuarded = !force && !/^.?$/su.test(text);

  return input.together(text.length + 1, owner, async ({ signal, paste, press }) => {
    let turn!: Turn;
    let before: { seq: number; dialog: ShownMenu | undefined };
    if (driver.state.program.stage === "starting")
      await until(({ phase, program }) => phase.kind === "waiting" || program.stage === "started", { signal });
    await paste(text, async () => {
      // An input box may be away for a moment, while the agent redraws.
      const isClear = (state: JudgedState, began: number): boolean =>
        isMenuKnown(state) && !(isGuarded && hidesInputBox(state) && state.now - began < MS.dialogDue);
      const state = await until((state, began) => isClear(state, began) && state, { signal });
      const dialog = dialogIn(state);
      if (isGuarded && dialog) throw refusal("Nothing was sent, because a menu is waiting for an answer", dialog);
      if (isGuarded && state && hidesInputBox(state)) {
        const advice = 'Close what covers it, as with key("escape"), or pass force to send it anyway';
        throw new RpcError("busy", `Nothing was sent, because the agent shows no input box. ${advice}`);
      }
      before = { seq: driver.state.output.seq, dialog };
      turn = turns.begin({ input: text, kind: "submit" });
    });
    await press("enter", async () => {
      turn.hasEcho = driver.state.output.seq > before.seq;
      const dialog = dialogIn(await until((state) => isMenuKnown(state) && state, { signal }));
      if (dialog && dialog.question !== before.dialog?.question) {
        throw refusal("The text was typed but Enter was withheld, because a menu has appeared", dialog);
      }
    });
    return turn.number;
  });
}

function refusal(problem: string, menu: ShownMenu): RpcError {
  return new RpcError("busy", `${problem}: ${JSON.stringify(menu.question)}`, asPrompt(menu), "menu");
}
