import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, type RpcError, type RpcErrorCode } from "@pstdio/rpc";

export function ensure(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise);
}

/** Compares plain data, whose keys must be in the same order. */
export function ensureSame(what: string, actual: unknown, expected: unknown): void {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  ensure(got === wanted, `${what} should be ${wanted}, but was ${got}`);
}

export function ensureBytes(what: string, actual: Uint8Array, expected: Uint8Array): void {
  const at = actual.findIndex((byte, index) => index < expected.length && byte !== expected[index]);
  ensure(at < 0, `byte ${at} of ${what} should be ${expected[at]}, but was ${actual[at]}`);
  ensure(actual.length === expected.length, `${what} should be ${expected.length} bytes, but was ${actual.length}`);
}

export async function ensureRefused(what: string, call: Promise<unknown>, code: RpcErrorCode): Promise<RpcError> {
  const error = await call.then(
    () => ensure(false, `${what} should be "${code}", but succeeded`),
    (reason: unknown) => reason,
  );
  const got = isRpcError(error) ? `"${error.code}"` : "an error with no code";
  ensure(isRpcError(error, code), `${what} should be "${code}", but was ${got}: ${messageOf(error)}`);
  return error;
}
