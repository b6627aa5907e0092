import type { ApprovalAnswer, ApprovalRequest, Approver } from "@pstdio/contract";
import { deferred, Handlers, onAbort, unlessAborted } from "@pstdio/rpc/internal/async";

/** A question that the mock holds for the test, which plays the user. */
export interface MockPrompt extends ApprovalRequest {
  /** Fires if the prompt ends without this answer. */
  readonly signal: AbortSignal;
  answer(answer: ApprovalAnswer): void;
}

/** How a test answers approvals. */
export interface MockPrompts {
  /** The prompts that are waiting, oldest first. */
  prompts(): MockPrompt[];
  /** The oldest prompt that is waiting, as soon as there is one. */
  nextPrompt(): Promise<MockPrompt>;
}

/** An approver that answers nothing by itself. `life` ends the waits for a prompt. */
export function holdPrompts(life: AbortSignal): MockPrompts & { approver: Approver } {
  const held = new Set<MockPrompt>();
  const arrivals = new Handlers<[MockPrompt]>();
  return {
    prompts: () => [...held],
    async nextPrompt() {
      const [oldest] = held;
      if (oldest) return oldest;
      const next = deferred<MockPrompt>();
      return unlessAborted(next.promise, life).finally(arrivals.add(next.resolve));
    },
    approver: (request, signal) =>
      new Promise((resolve) => {
        const prompt: MockPrompt = {
          ...request,
          signal,
          answer(answer) {
            held.delete(prompt);
            resolve(answer);
          },
        };
        held.add(prompt);
        onAbort(signal, () => held.delete(prompt));
        arrivals.emit(prompt);
      }),
  };
}
