import { APPROVAL_TIMEOUT_MS, type ApprovalAnswer, type ApprovalRequest, type Approver } from "@pstdio/contract";
import { deferred, Handlers, onAbort } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import type { Clock } from "../clock.ts";
import type { Share } from "../share.ts";

/** An approval ends as `"covered"` if another `"always"` allows its words before anyone has answered it. */
type Outcome = ApprovalAnswer | "covered";

interface Question {
  readonly request: ApprovalRequest;
  isCovered(): boolean;
  settle(outcome: Outcome): void;
}

/** The questions that are waiting for the user. Each ends once: the first answer counts, and later ones do nothing. */
export class PendingApprovals {
  readonly changes = new Handlers<[]>();
  readonly #open = new Map<string, Question>();
  readonly #clock: Clock;
  readonly #approver: Approver | undefined;
  readonly #share: Share;

  constructor(clock: Clock, approver: Approver | undefined, share: Share) {
    this.#share = share;
    this.#clock = clock;
    this.#approver = approver;
  }

  /** Oldest first. */
  list(): ApprovalRequest[] {
    return Array.from(this.#open.values(), ({ request }) => request);
  }

  /** Answers an approval, and returns whether it was still waiting. */
  answer(id: string, answer: ApprovalAnswer): boolean {
    const approval = this.#open.get(id);
    approval?.settle(answer);
    return approval !== undefined;
  }

  settleCovered(appId: string): void {
    for (const approval of this.#open.values()) {
      if (approval.request.appId === appId && approval.isCovered()) approval.settle("covered");
    }
  }

  async ask(
    question: Omit<ApprovalRequest, "id" | "since">,
    isCovered: () => boolean,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const claim = this.#share.take(question.appId);
    const request = { id: randomId(), ...question, since: this.#clock.now() };
    const outcome = deferred<Outcome>();
    const shown = new AbortController();
    const end = (result: Outcome): boolean => {
      if (!this.#open.delete(request.id)) return false;
      claim.release();
      outcome.resolve(result);
      this.changes.emit();
      return true;
    };
    const settle = (result: Outcome): void => {
      if (end(result)) shown.abort(new RpcError("closed", "The prompt no longer needs an answer"));
    };

    this.#open.set(request.id, { request, isCovered, settle });
    const cancelExpiry = this.#clock.after(APPROVAL_TIMEOUT_MS, () => settle("deny"));
    const stopWatching = onAbort(signal, () => settle("deny"));
    this.changes.emit();
    if (this.#approver) void consult(this.#approver, request, shown.signal).then(end);
    try {
      return await outcome.promise;
    } finally {
      cancelExpiry();
      stopWatching();
    }
  }
}

/** Anything but a clear yes is a denial. */
async function consult(approver: Approver, request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
  try {
    const answer = await approver({ ...request }, signal);
    return answer === "once" || answer === "always" ? answer : "deny";
  } catch {
    return "deny";
  }
}
