import type { RpcError } from "@pstdio/rpc";

/** Turns the failure of input that nobody awaits into an `error` event. Input that merely missed the exit is none. */
export function reportFailure(post: (event: { kind: "error"; message: string }) => void): (error: RpcError) => void {
  return ({ code, message }) => {
    if (code !== "closed") post({ kind: "error", message });
  };
}
