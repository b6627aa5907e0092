import type { Prompt } from "@pstdio/contract";
import type { SessionLink } from "./session-link.ts";

/** Reading and answering a program's menus. Both wait for earlier input to be taken and for drawing to finish. */
export interface SessionPrompts {
  /** The menu that the program is asking the user to choose from, or `null`. It sends nothing. */
  getPrompt(): Promise<Prompt | null>;
  /**
   * Chooses the option that `getPrompt` lists at `index`, counted from 0, and resolves its text. With no menu it
   * resolves `null`, and an index out of range is `invalid`; neither sends anything. If the highlight cannot be
   * brought to the option, it rejects with `failed` and confirms nothing. Await it before sending more input.
   */
  answerPrompt(index: number): Promise<string | null>;
}

export function sessionPrompts(session: SessionLink): SessionPrompts {
  return {
    getPrompt: () => session.watch("terminal.prompt", {}),
    answerPrompt: (index) => session.call("terminal.answer", { index }),
  };
}
