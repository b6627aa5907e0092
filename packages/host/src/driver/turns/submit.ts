import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import type { PartsWithTurns, Turn } from "./turn.ts";

/**
 * Pastes and presses Enter, and resolves the turn's number once both are written. Unless it is forced, it never presses
 * Enter on a dialog, where that would choose whatever is highlighted.
 */
export function submit(
  driven: PartsWithTurns,
  { text, force = false }: { text: string; force?: boolean },
  owner: AbortSignal,
): Promise<number> {
  const { input, output, observer, screen, turns } = driven;
  const dialog = async (): Promise<ShownMenu | undefined> => {
    const menu = force ? null : await observer.menu();
    return menu?.kind === "arrows" && !menu.isAttached ? menu : undefined;
  };
  // An empty text is meant to confirm the highlighted option, and one character may be an option's shortcut.
  const isMeantForDialog = /^.?$/su.test(text);

  return input.together(text.length + 1, owner, async (keyboard) => {
    let turn!: Turn;
    let before: { seq: number; dialog: ShownMenu | undefined };
    await observer.untilStarted(keyboard.signal);
    await keyboard.paste(text, async () => {
      await observer.untilMenuDrawn(keyboard.signal);
      const shown = await dialog();
      if (shown && !isMeantForDialog) throw refusal("Nothing was sent, because a menu is waiting for an answer", shown);
      if (!force && !isMeantForDialog && (await observer.hidesInputBox(keyboard.signal))) {
        const advice = 'Close what covers it, as with key("escape"), or pass force to send it anyway';
        throw new RpcError("busy", `Nothing was sent, because the agent shows no input box. ${advice}`);
      }
      before = { seq: output.seq, dialog: shown };
      const { place, isInterface } = await screen.glance();
      turn = turns.begin({ input: text, kind: "submit" });
      turn.hadInputPlace = place !== undefined;
      turn.hadInterface = isInterface;
    });
    await keyboard.press("enter", async () => {
      turn.hasEcho = output.seq > before.seq;
      const shown = await dialog();
      if (shown && shown.question !== before.dialog?.question) {
        throw refusal("The text was typed but Enter was withheld, because a menu has appeared", shown);
      }
    });
    return turn.number;
  });
}

function refusal(problem: string, menu: ShownMenu): RpcError {
  return new RpcError("busy", `${problem}: ${JSON.stringify(menu.question)}`, asPrompt(menu), "menu");
}
