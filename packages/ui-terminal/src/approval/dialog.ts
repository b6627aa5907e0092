import type { ApprovalAnswer, ApprovalRequest } from "@pstdio/contract";
import { adoptStylesheet } from "../dom/adopt-stylesheet.ts";
import { buildPrompt } from "./prompt.ts";
import { ignoreStrayInput } from "./stray-input.ts";
import { APPROVAL_STYLESHEET } from "./stylesheet.ts";

/**
 * The `show` function of each unanswered prompt, oldest first. The first one is on the screen. The queue needs no
 * limit, because hosts have one.
 */
const queue: (() => void)[] = [];

/**
 * Asks the user about a command in a modal dialog, and resolves the answer. Pass it to a host as its `approver`, and
 * show it in the host's own page, never in an app's frame.
 *
 * Prompts are shown one at a time, oldest first. Escape denies. So does `signal`, which also takes the prompt down.
 * Control, invisible and bidirectional characters are shown by name. The buttons work only after a short pause with no
 * typing, so that keys which were meant for a terminal cannot answer.
 *
 * The dialog is light or dark as the user's system is, and has the class `pstdio-approval`.
 */
export function approvalDialog(request: ApprovalRequest, signal?: AbortSignal): Promise<ApprovalAnswer> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return resolve("deny");
    for (const field of ["appId", "appName", "command", "why"] as const) {
      if (typeof request?.[field] !== "string") {
        throw new TypeError(`request.${field} must be a string; only an approver or an operator gets a whole request`);
      }
    }
    const life = new AbortController();
    const { dialog, heading } = buildPrompt(request, finish);

    let focused: Element | null = null;

    function show(): void {
      try {
        focused = document.activeElement;
        document.body.append(dialog);
        life.signal.addEventListener("abort", adoptStylesheet(dialog, APPROVAL_STYLESHEET));
        dialog.showModal();
        ignoreStrayInput(dialog, heading, life.signal);
      } catch (error) {
        reject(error);
        finish("deny");
      }
    }

    function finish(answer: ApprovalAnswer): void {
      if (life.signal.aborted) return;
      life.abort();
      if (dialog.open) dialog.close();
      dialog.remove();
      // Closing gives the focus back to where it was, unless that was a frame.
      if (focused instanceof HTMLIFrameElement) focused.focus();
      resolve(answer);
      const at = queue.indexOf(show);
      queue.splice(at, 1);
      if (at === 0) queue[0]?.();
    }

    const deny = (): void => finish("deny");
    dialog.addEventListener("close", deny);
    signal?.addEventListener("abort", deny, { signal: life.signal });
    if (queue.push(show) === 1) show();
  });
}
