import { type Deferred, deferred, ignorable } from "@pstdio/plumbing/async";

/** A call that the host makes on a provider or its channel. */
export type MockOperation = "open" | "write" | "resize" | "close";

/** A call that the device leaves pending until the test releases or fails it. */
export interface HeldCall {
  /** Resolves when the host has made the call. */
  readonly reached: Promise<void>;
  /** Lets the call go ahead. */
  release(): void;
  /** Makes the call reject. */
  fail(error?: Error): void;
}

/** Makes a mock device misbehave. Each fault affects one call, in the order that they were set. */
export interface MockFaults {
  /** Makes the next call of this kind reject. */
  failNext(operation: MockOperation, error?: Error): void;
  /**
   * Makes the next call of this kind wait. A held `open` ignores its signal, so you can release it after an abort to
   * test a channel that arrives late.
   */
  holdNext(operation: MockOperation): HeldCall;
}

/** Takes the next fault that is set for an operation, if any. The caller awaits it, and so waits or throws. */
export type SufferFault = (operation: MockOperation) => Promise<void> | undefined;

export function createFaults(): MockFaults & { suffer: SufferFault } {
  const faults: { operation: MockOperation; reached: Deferred; outcome: Promise<void> }[] = [];
  const holdNext = (operation: MockOperation): HeldCall => {
    const [reached, outcome] = [deferred(), deferred()];
    faults.push({ operation, reached, outcome: ignorable(outcome.promise) });
    return {
      reached: reached.promise,
      release: () => outcome.resolve(),
      fail: (error = new Error(`The mock's ${operation} was set to fail`)) => outcome.reject(error),
    };
  };
  return {
    holdNext,
    failNext: (operation, error) => holdNext(operation).fail(error),
    suffer(operation) {
      const index = faults.findIndex((fault) => fault.operation === operation);
      const [fault] = index === -1 ? [] : faults.splice(index, 1);
      fault?.reached.resolve();
      return fault?.outcome;
    },
  };
}
