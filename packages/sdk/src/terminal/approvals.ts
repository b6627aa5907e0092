import type { ApprovalAnswer, ApprovalRequest, HostCaller, PendingApproval } from "@pstdio/contract";
import { callHandler } from "@pstdio/rpc/internal/async";
import type { Link } from "./link.ts";

/** A waiting prompt. Only an operator gets `command`, `cwd` and `word`. */
export type ListedApproval = PendingApproval & Partial<ApprovalRequest>;

/** The prompts that this app is waiting on, or every app's for a guest with the `operator` capability. */
export interface ApprovalsApi {
  /** Oldest first. */
  pending(): Promise<ListedApproval[]>;
  /**
   * Gives the whole list after it changes, and at the start if it is not empty. Changes in quick succession may come
   * as one. When the host is lost for good the list becomes empty. Returns the unsubscribe.
   */
  onPending(callback: (pending: ListedApproval[]) => void): () => void;
  /** For an operator. Resolves `false` if the prompt had already ended, in which case the answer does nothing. */
  answer(id: string, answer: ApprovalAnswer): Promise<boolean>;
  /** For an operator: the words that the user has answered "always" to. */
  allowed(): Promise<{ appId: string; device: string; word: string }[]>;
  /** For an operator: makes the app ask for `word` again, on every device. */
  revoke(appId: string, word: string): Promise<void>;
}

interface Listing {
  version?: string;
  prompts: ListedApproval[];
}

/** The list, once it differs from `known`. */
async function nextListing(host: HostCaller, known: Listing, signal?: AbortSignal): Promise<Listing> {
  const { version, ids } = await host.call("approvals.pending", { version: known.version }, { signal });
  const prompts: ListedApproval[] = [];
  for (const id of ids) {
    const prompt =
      known.prompts.find((each) => each.id === id) ?? (await host.call("approvals.describe", { id }, { signal }));
    if (prompt) prompts.push(prompt);
  }
  return { version, prompts };
}

export function approvalsApi(link: Link): ApprovalsApi {
  return {
    pending: async () => (await link.persist((host) => nextListing(host, { prompts: [] }))).prompts,
    answer: (id, answer) => link.call("approvals.answer", { id, answer }),
    allowed: () => link.call("approvals.allowed", {}),
    revoke: async (appId, word) => void (await link.call("approvals.revoke", { appId, word })),
    onPending(callback) {
      const subscription = new AbortController();
      const { signal } = subscription;
      let known: Listing = { prompts: [] };
      const report = (next: Listing): void => {
        const isSame =
          next.prompts.length === known.prompts.length && next.prompts.every((each, at) => each === known.prompts[at]);
        known = next;
        if (isSame || signal.aborted) return;
        callHandler(
          callback,
          next.prompts.map((prompt) => ({ ...prompt })),
        );
      };
      const watch = async (): Promise<void> => {
        while (!signal.aborted) report(await link.persist((host) => nextListing(host, known, signal), signal));
      };
      watch().catch(() => report({ prompts: [] }));
      return () => subscription.abort();
    },
  };
}
