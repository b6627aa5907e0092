import type { ApprovalAnswer, ApprovalRequest, Approver } from "@pstdio/contract";
import { deferred, Handlers, onAbort, unlessAborted } from "@pstdio/plumbing/async";

/** An approval prompt that the mock holds until the test, playing the user, answers it. */
export interface MockPrompt extends ApprovalRequest {
  /** Fires if the prompt ends in another way, as by a timeout or because the caller gave up. */
  readonly signal: AbortSignal;
  /** Answers as the user would. */
  answer(answer: ApprovalAnswer): void;
}

/** How a test answers approvals. */
export interface MockPrompts {
  /** The prompts that are waiting, oldest first. */
  prompts(): MockPrompt[];
  /**
   * Resolves the oldest waiting prompt, as soon as there is one. It rejects with `closed` if the mock is disposed of
   * first.
   */
  nextPrompt(): Promise<MockPrompt>;
}

/** Creates an approver that leaves each answer to the test. When `life` aborts, pending `nextPrompt` calls reject. */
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
