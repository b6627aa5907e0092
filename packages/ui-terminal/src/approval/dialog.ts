import type { ApprovalAnswer, ApprovalRequest } from "@pstdio/contract";
import { adoptStylesheet } from "../dom/adopt-stylesheet.ts";
import { buildPrompt } from "./prompt.ts";
import { ignoreStrayInput } from "./stray-input.ts";
import { APPROVAL_STYLESHEET } from "./stylesheet.ts";

/** How to show each unanswered prompt, oldest first. The first is showing. Hosts limit how many can wait. */
const queue: (() => void)[] = [];

/**
 * An approver that asks in a modal dialog, one prompt at a time. Escape denies. When `signal` fires, the prompt is
 * taken down and resolves `"deny"`.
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
