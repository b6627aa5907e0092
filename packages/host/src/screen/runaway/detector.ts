import type { DegenerateInfo } from "@pstdio/contract";
import { fromCharacterStart, textOf, WholeCharacters } from "@pstdio/rpc/internal/bytes";
import { isGibberish } from "./gibberish.ts";
import { describeLoop, findPeriod, repeatedBytes } from "./repetition.ts";
import { STEP_BYTES, Transcript } from "./transcript.ts";

/** Steps of mixed scripts, less the ordinary steps among them, that make an episode. */
const GIBBERISH_STEPS = 6;
const SAMPLE_BYTES = 120;
/** Healthy steps that end an episode: more than it takes to find the same loop again after a slip in it. */
const RECOVERY_STEPS = 14;

/** Finds episodes of runaway output in a stream, in linear time and fixed memory. */
export class RunawayDetector {
  readonly #transcript = new Transcript((text, end) => this.#judge(text, end));
  #found: DegenerateInfo[] = [];
  #episode: DegenerateInfo | undefined;
  #healthySteps = 0;
  #gibberishSteps = 0;
  #end = 0;
  /** The repetition that was running at the last step, and whether it is a runaway one. */
  #period = 0;
  #isLoop = false;

  /** Gives the episodes that these bytes reveal. */
  write(bytes: Uint8Array): DegenerateInfo[] {
    this.#transcript.write(bytes);
    return this.#found.splice(0);
  }

  #judge(text: Uint8Array, end: number): void {
    if (end <= this.#end && !this.#episode) this.#gibberishSteps = 0;
    this.#end = end;
    const isRunaway = this.#findLoop(text, end) || this.#findGibberish(text, end);
    this.#healthySteps = isRunaway ? 0 : this.#healthySteps + 1;
    if (this.#healthySteps >= RECOVERY_STEPS) this.#episode = undefined;
  }

  #findLoop(text: Uint8Array, end: number): boolean {
    if (this.#period > 0 && repeatedBytes(text, end, this.#period, STEP_BYTES) === STEP_BYTES) return this.#isLoop;
    this.#period = findPeriod(text, end);
    const loop = this.#period > 0 ? describeLoop(text, end, this.#period) : undefined;
    if (loop) this.#begin(loop);
    this.#isLoop = loop !== undefined;
    return this.#isLoop;
  }

  #findGibberish(text: Uint8Array, end: number): boolean {
    const change = isGibberish(text, end - STEP_BYTES, end) ? 1 : -1;
    this.#gibberishSteps = Math.max(0, Math.min(GIBBERISH_STEPS, this.#gibberishSteps + change));
    if (this.#gibberishSteps < GIBBERISH_STEPS) return change > 0 && this.#episode?.kind === "gibberish";
    if (!this.#episode || this.#healthySteps > 0) {
      const sample = new WholeCharacters().push(fromCharacterStart(text.slice(end - SAMPLE_BYTES, end)));
      this.#begin({ kind: "gibberish", pattern: textOf(sample).trim(), count: 1 });
    }
    return true;
  }

  #begin(episode: DegenerateInfo): void {
    if (this.#episode && isSame(this.#episode, episode)) return;
    this.#episode = episode;
    this.#found.push(episode);
  }
}

/** A loop that is found again may be entered at another point of its round. */
function isSame(one: DegenerateInfo, other: DegenerateInfo): boolean {
  if (one.kind === "gibberish") return other.kind === "gibberish";
  const [round, otherRound] = [one.pattern.replace(/\s/g, ""), other.pattern.replace(/\s/g, "")];
  return round.length === otherRound.length && (round + round).includes(otherRound);
}
