import type { ApprovalAnswer, ApprovalRequest, HostCaller, PendingApproval } from "@pstdio/contract";
import { callHandler } from "@pstdio/plumbing/async";
import type { Link } from "./link.ts";

/** A command that is waiting for the user's approval. Only an operator gets its `command`, `cwd` and `word`. */
export type ListedApproval = PendingApproval & Partial<ApprovalRequest>;

/**
 * The approval prompts that this app is waiting on. A guest with the `operator` capability stands for the user: it sees
 * every app's prompts, and can answer them.
 */
export interface ApprovalsApi {
  /** The prompts that are waiting, oldest first. */
  pending(): Promise<ListedApproval[]>;
  /**
   * Calls `callback` with the whole list after each change, and at the start if the list is not empty. Changes in quick
   * succession may come as one. If the host is lost for good, the list becomes empty. It returns a function that
   * unsubscribes.
   */
  onPending(callback: (pending: ListedApproval[]) => void): () => void;
  /**
   * Answers a prompt, for an operator. The first answer counts, so it resolves `false` if the prompt had already ended.
   */
  answer(id: string, answer: ApprovalAnswer): Promise<boolean>;
  /** Lists the command words that the user has answered "always" to, for an operator. */
  allowed(): Promise<{ appId: string; device: string; word: string }[]>;
  /**
   * Takes back an "always", for an operator, so that the app must ask for `word` again on every device. Running
   * programs are left alone.
   */
  revoke(appId: string, word: string): Promise<void>;
}

interface Listing {
  version?: string;
  prompts: ListedApproval[];
}

/** Waits until the list differs from `known`, and fetches the prompts that are new. */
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
