import type { Exit, Output } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal";
import type { Ending, FanOut } from "./fan-out.ts";

export const NO_EXIT: Exit = { code: null, signal: null };

/** The `Output` that a provider is given. It ends once, and fails if the provider breaks flow control. */
export function checkedOutput(fanOut: FanOut, onEnding: (ending: Ending) => void): Output {
  let isOver = false;
  const finish = (ending: Ending): void => {
    if (isOver) return;
    isOver = true;
    onEnding(ending);
  };
  const fail = (message: string): void => finish({ exit: NO_EXIT, error: new RpcError("failed", message) });
  return {
    write(chunk) {
      const fault = fanOut.faultIn(chunk);
      if (fault) fail(`The provider sent ${fault}`);
      return isOver ? Promise.resolve() : fanOut.write(chunk);
    },
    end: (exit) => finish({ exit: { code: exit?.code ?? null, signal: exit?.signal ?? null } }),
    fail: (error) => fail(messageOf(error)),
  };
}
