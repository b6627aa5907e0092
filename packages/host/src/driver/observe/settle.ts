import { READY_TIMEOUT_MS, SETTLE_TIMEOUT_MS } from "@pstdio/contract";
import { pause } from "@pstdio/rpc/internal/async";
import type { Session } from "../../session/session.ts";

const SAMPLE_MS = 4;
/** Samples in a row that must find the program asleep. One can fall between a read and the render that it causes. */
const CALM_SAMPLES = 5;
/** An event loop may put off its echo with a timer, and some never echo. */
const ECHO_WAIT_MS = 500;
/** After this, output no longer counts against calm: the program is one that never stops drawing. */
const DRAWING_WAIT_MS = 1000;
/** Where the program cannot be inspected, silence is the only evidence, so more of it is needed. */
const BLIND = { quietMs: 100, firstQuietMs: 300, echoWaitMs: 1000, firstOutputMs: 3000 };

/** Tells when a program has taken its input and is waiting for more. It uses real time, as the program does. */
export class Settling {
  readonly #session: Session;
  readonly #times: Times;
  #isReady = false;
  /** Whether the last input was text. */
  expectsEcho = false;

  constructor(session: Session, times: Times) {
    this.#session = session;
    this.#times = times;
  }

  /** Resolves with the time at which the program had read all its input, or at which the wait for that ran out. */
  async read(timeoutMs = SETTLE_TIMEOUT_MS): Promise<number> {
    const deadline = performance.now() + timeoutMs;
    while (this.#hasUnreadInput() && performance.now() < deadline) await pause(SAMPLE_MS);
    return performance.now();
  }

  /** Resolves when the program is reading its terminal and has finished drawing, or when the wait for that runs out. */
  async calm(signal: AbortSignal): Promise<void> {
    const began = performance.now();
    let deadline = Math.max(this.#isReady ? 0 : this.#times.startedAt + READY_TIMEOUT_MS, began + SETTLE_TIMEOUT_MS);
    let readyAt = this.#isReady ? began : undefined;
    let calmSince = began;
    let calmSamples = 0;

    for (let now = began; now < deadline; now = performance.now()) {
      const look = this.#session.channel?.inspect?.();
      const isReading = look ? look.reading !== "no" : this.#isReady || this.#seemsStarted(now);
      if (isReading && readyAt === undefined) {
        readyAt = now;
        deadline = Math.min(deadline, now + SETTLE_TIMEOUT_MS);
      }

      const quietMs = look ? 0 : this.#isReady ? BLIND.quietMs : BLIND.firstQuietMs;
      const mindsDrawing = now - (readyAt ?? now) < DRAWING_WAIT_MS;
      const isDrawing = mindsDrawing && (this.#times.outputAt > calmSince || now - this.#times.outputAt < quietMs);
      const echoWaitMs = look ? (look.reading === "listening" ? ECHO_WAIT_MS : 0) : BLIND.echoWaitMs;
      const owesEcho =
        this.#times.outputAt < this.#times.inputAt &&
        now - this.#times.inputAt < (this.expectsEcho ? echoWaitMs : quietMs);

      if (!isReading || look?.isRunning || isDrawing || owesEcho || this.#hasUnreadInput()) {
        calmSince = now;
        calmSamples = 0;
      } else if (++calmSamples >= CALM_SAMPLES) break;
      await pause(SAMPLE_MS, signal);
    }
    this.#isReady = true;
  }

  #seemsStarted(now: number): boolean {
    return this.#times.outputAt > -Infinity || now - this.#times.startedAt > BLIND.firstOutputMs;
  }

  #hasUnreadInput(): boolean {
    return this.#session.queuedBytes > 0 || this.#session.channel?.hasUnreadInput?.() === true;
  }
}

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
