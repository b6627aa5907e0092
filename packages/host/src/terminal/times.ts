import type { Session } from "../session/session.ts";

const [CR, LF] = [0x0d, 0x0a];

/** When a session last had input and output, in real time, which is what its program runs in. */
export class Times {
  readonly startedAt = performance.now();
  outputAt = -Infinity;
  inputAt = -Infinity;
  #enterAt: number | undefined;

  constructor(session: Session) {
    session.subscribe({
      data: () => {
        this.outputAt = performance.now();
        return undefined;
      },
    });
  }

  noteInput(bytes: Uint8Array): void {
    this.inputAt = performance.now();
    if (bytes.includes(CR) || bytes.includes(LF)) this.#enterAt = this.inputAt;
  }

  /** With neither input nor output. */
  get quietMs(): number {
    return performance.now() - Math.max(this.startedAt, this.outputAt, this.inputAt);
  }

  get sinceInputMs(): number {
    return performance.now() - this.inputAt;
  }

  /** 0 before the first. */
  get sinceEnterMs(): number {
    return this.#enterAt === undefined ? 0 : performance.now() - this.#enterAt;
  }
}
