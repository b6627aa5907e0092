import { MAX_QUEUED_INPUT_BYTES, MAX_QUEUED_INPUTS } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { RpcError, toRpcError } from "@pstdio/rpc";

interface Entry {
  bytes: number;
  step(signal: AbortSignal): Promise<unknown>;
  resolve(value: never): void;
  reject(error: RpcError): void;
}

/** Runs a session's input one step at a time, in the order given, with a cap on what may wait. */
export class InputQueue {
  #entries: Entry[] = [];
  #bytes = 0;
  #state: { kind: "held" | "idle" | "running" } | { kind: "closed"; error: RpcError } = { kind: "held" };
  #cleared = new AbortController();
  #last: Promise<unknown> | undefined;

  /** The bytes not yet taken by the device. */
  get bytes(): number {
    return this.#bytes;
  }

  /** Throws `busy` at once if the queue is full. The step's signal fires if the queue is cleared while it runs. */
  add<Value>(bytes: number, step: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    if (this.#state.kind === "closed") return ignorable(Promise.reject(this.#state.error));
    if (this.#bytes + bytes > MAX_QUEUED_INPUT_BYTES || this.#entries.length >= MAX_QUEUED_INPUTS) {
      const limit = `${MAX_QUEUED_INPUT_BYTES} bytes or ${MAX_QUEUED_INPUTS} writes`;
      throw new RpcError("busy", `Too much input is waiting for the program to read it: at most ${limit}`);
    }
    const done = ignorable(
      new Promise<Value>((resolve, reject) => {
        this.#bytes += bytes;
        this.#entries.push({ bytes, step, resolve, reject });
        if (this.#state.kind === "idle") void this.#run();
      }),
    );
    this.#last = done;
    return done;
  }

  /** Resolves when the steps so far are over. It takes no place in the queue, so a reader cannot crowd input out. */
  async drained(): Promise<void> {
    await this.#last?.catch(() => {});
  }

  start(): void {
    if (this.#state.kind === "held") void this.#run();
  }

  /** Rejects everything queued. A step that is under way still finishes before the next one starts. */
  clear(error: RpcError): void {
    const entries = this.#entries;
    const cleared = this.#cleared;
    this.#entries = [];
    this.#bytes = 0;
    this.#cleared = new AbortController();
    for (const entry of entries) entry.reject(error);
    cleared.abort(error);
  }

  close(error: RpcError): void {
    this.#state = { kind: "closed", error };
    this.clear(error);
  }

  async #run(): Promise<void> {
    const running = { kind: "running" } as const;
    this.#state = running;
    for (let entry = this.#entries[0]; entry; entry = this.#entries[0]) {
      try {
        entry.resolve((await entry.step(this.#cleared.signal)) as never);
      } catch (error) {
        entry.reject(toRpcError(error));
      }
      if (this.#entries[0] !== entry) continue;
      this.#entries.shift();
      this.#bytes -= entry.bytes;
    }
    if (this.#state === running) this.#state = { kind: "idle" };
  }
}
