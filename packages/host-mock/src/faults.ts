import { type Deferred, deferred, ignorable } from "@pstdio/rpc/internal/async";

/** A call that the host makes on a provider or its channel. */
export type MockOperation = "open" | "write" | "resize" | "close";

/** A call that the device sits on until the test lets it go. */
export interface HeldCall {
  /** Resolves when the host has made the call. */
  readonly reached: Promise<void>;
  release(): void;
  fail(error?: Error): void;
}

/** Makes a synthetic device misbehave. Each fault is used once, in the order given. */
export interface MockFaults {
  /** The next such call rejects. */
  failNext(operation: MockOperation, error?: Error): void;
  /** The next such call waits. A held open ignores its signal, so releasing it after an abort makes a late channel. */
  holdNext(operation: MockOperation): HeldCall;
}

/** Waits out, or throws, the next fault set for an operation. */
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
