import { SCROLLBACK_LINES } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import type { Size } from "../session/fan-out.ts";
import type { Claim } from "../share.ts";

/** xterm keeps three 32-bit words for each cell. */
export const CELL_BYTES = 12;

/** The memory of the cells of both of a terminal's screens, and of its scrollback, which is full by default. */
export function screenBytes({ cols, rows }: Size, scrollback = SCROLLBACK_LINES): number {
  return (2 * rows + scrollback) * cols * CELL_BYTES;
}

/** Keeps one screen charged to its app, at the largest size that it has or is about to get. */
export class ScreenCharge {
  readonly #claim: Claim;
  readonly #makeRoom: (bytes: number) => void;
  readonly #asked = new Set<Size>();
  #isReleased = false;
  /** The most that the screen has ever been charged, which is what it costs to draw its history again. */
  peak: number;

  constructor(claim: Claim, makeRoom: (bytes: number) => void) {
    this.#claim = claim;
    this.#makeRoom = makeRoom;
    this.peak = claim.amount;
  }

  /** Raises the charge to cover `size`, or throws `busy`. */
  cover(size: Size): void {
    // A released claim ignores changes, so without this a screen could grow uncounted while it is being disposed of.
    if (this.#isReleased) throw new RpcError("closed", "The screen is gone");
    const bytes = screenBytes(size);
    if (bytes <= this.#claim.amount) return;
    this.#makeRoom(bytes - this.#claim.amount);
    this.#claim.resize(bytes);
    this.peak = Math.max(this.peak, bytes);
  }

  /** Runs a resize, which may wait behind input, with its memory set aside. */
  resizing(size: Size, resize: () => Promise<void>): Promise<void> {
    this.cover(size);
    const resized = resize();
    this.#asked.add(size);
    return resized.finally(() => this.#asked.delete(size));
  }

  resized(size: Size): void {
    this.#claim.force([...this.#asked].reduce((most, each) => Math.max(most, screenBytes(each)), screenBytes(size)));
  }

  release(): void {
    this.#isReleased = true;
    this.#claim.release();
  }
}
