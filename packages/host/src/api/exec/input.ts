import { deferred } from "@pstdio/plumbing/async";
import { RpcError, toRpcError } from "@pstdio/rpc";
import type { Session } from "../../session/session.ts";

/**
 * The input of one command. Its start comes with the command, and the guest sends the rest as the program reads. The
 * program sees the end only after the last of the announced bytes, so it never takes cut input for whole.
 */
export class ExecInput {
  readonly #session = deferred<Session | undefined>();
  #missingBytes: number;

  constructor({ start, size }: { start: Uint8Array; size: number }) {
    this.#missingBytes = size;
    void this.add(start);
  }

  /** Lets the input flow to the command's session, or drops it if the command never started. The first call counts. */
  sendTo(session: Session | undefined): void {
    this.#session.resolve(session);
  }

  /** Resolves once the program has taken the bytes, and says whether it may still take more. */
  add(bytes: Uint8Array): Promise<boolean> {
    if (bytes.length > this.#missingBytes) {
      throw new RpcError("invalid", `data must be at most the ${this.#missingBytes} bytes that are left of the input`);
    }
    this.#missingBytes -= bytes.length;
    return this.#write(bytes, this.#missingBytes === 0);
  }

  async #write(bytes: Uint8Array, isLast: boolean): Promise<boolean> {
    const session = await this.#session.promise;
    if (!session) return false;
    try {
      await session.write(bytes);
      if (isLast) await session.endInput();
    } catch (error) {
      // This does nothing to a session that has ended, so a program need not read all of its input.
      session.fail(toRpcError(error));
    }
    return !isLast && !session.hasEnded;
  }
}
