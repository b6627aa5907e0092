import type { ApprovalRequest } from "@pstdio/contract";
import { isRpcError } from "@pstdio/rpc";
import type { ApprovalsApi } from "@pstdio/sdk/terminal";
import { approvalDialog } from "@pstdio/ui/dom";

interface Listeners {
  /** Called when an answer has to wait for a lost connection to come back. */
  onDelay(): void;
  onError(error: unknown): void;
}

/** Shows each waiting prompt until it is answered here or ends elsewhere. It returns a function that stops this. */
export function answerPrompts(approvals: ApprovalsApi, { onDelay, onError }: Listeners): () => void {
  const shown = new Map<string, AbortController>();

  async function ask(request: ApprovalRequest): Promise<void> {
    const prompt = new AbortController();
    shown.set(request.id, prompt);
    const answer = await approvalDialog(request, prompt.signal);
    // Only the first answer to a prompt counts, so it is safe to send one again.
    while (!prompt.signal.aborted) {
      try {
        return void (await approvals.answer(request.id, answer));
      } catch (error) {
        if (!isRpcError(error, "closed")) throw error;
        onDelay();
        // This call waits for the connection.
        await approvals.pending();
      }
    }
  }

  function show(pending: ApprovalRequest[]): void {
    for (const [id, prompt] of shown) {
      if (pending.some((request) => request.id === id)) continue;
      shown.delete(id);
      prompt.abort();
    }
    for (const request of pending) if (!shown.has(request.id)) ask(request).catch(onError);
  }

  // The cast is safe, because an operator gets every field of a request.
  const unsubscribe = approvals.onPending((pending) => show(pending as ApprovalRequest[]));
  return () => {
    unsubscribe();
    show([]);
  };
}
