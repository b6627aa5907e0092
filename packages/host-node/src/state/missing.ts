import { isRpcError, RpcError } from "@pstdio/rpc";

/** Handles a caught error. It returns `undefined` if the file is missing, and throws any other error again. */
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

/**
 * Throws if the error means that this process is out of descriptors, so that the caller does not mistake it for a
 * damaged file.
 */
export function throwIfShortage(error: unknown): void {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (isRpcError(error, "unavailable")) throw error;
  if (!["EMFILE", "ENFILE"].includes(code)) return;
  const problem = `The store cannot be read, because there are too many open files (${code})`;
  throw new RpcError("unavailable", problem, undefined, "out-of-descriptors");
}
