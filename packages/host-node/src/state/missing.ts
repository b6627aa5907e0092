import { isRpcError, RpcError } from "@pstdio/rpc";

/** For a `catch`: a file that is not there gives `undefined`, and any other failure is thrown again. */
export function ifMissing(error: unknown): undefined {
  throwIfShortage(error);
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  return undefined;
}

export function unlessMissing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    return ifMissing(error);
  }
}

/** For a `catch` that would take a failure for a damaged file: throws if it is this process that has run short. */
export function throwIfShortage(error: unknown): void {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (isRpcError(error, "unavailable")) throw error;
  if (!["EMFILE", "ENFILE"].includes(code)) return;
  const problem = `The store cannot be read, because there are too many open files (${code})`;
  throw new RpcError("unavailable", problem, undefined, "out-of-descriptors");
}
