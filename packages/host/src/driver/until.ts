import { onAbort } from "@pstdio/plumbing/async";
import type { JudgedState } from "./conditions.ts";
import type { DriverEvent } from "./events.ts";
import type { Need, Sampler } from "./sampler.ts";
import type { DriverState } from "./state.ts";

export interface UntilOptions<Needed extends Need = Need> {
  /** The default is `"verdict"`. Only samples that began after the wait count. */
  need?: Needed;
  /** Rejects the wait. */
  signal?: AbortSignal | undefined;
  /** Ends the wait with no result. */
  giveUp?: AbortSignal | undefined;
  withinMs?: number | undefined;
  /** Like `withinMs`, for a limit that users rely on. On a manual clock, it runs out only when a test advances that. */
  timeoutMs?: number | undefined;
  /** Starts with the latest verdict, if that has only just been given and nothing has happened since. */
  acceptsLatest?: boolean;
}

/** A condition gives a truthy value once it holds. It gets the time at which the wait began, and the latest event. */
type Condition<Needed, Value> = (
  state: Needed extends "verdict" | "watch" ? JudgedState : DriverState,
  began: number,
  event?: DriverEvent,
) => Value | false | null | undefined;

/** The driver's only wait. It resolves the condition's value, or `undefined` if the wait or the program ends first. */
export type Until = <Value, Needed extends Need = "verdict">(
  condition: Condition<Needed, Value>,
  options?: UntilOptions<Needed>,
) => Promise<Value | undefined>;

/** For a wait that only lets time pass. */
export const never = (): undefined => undefined;

function isCurrent({ verdict, epoch, screen, output }: DriverState, now: number): boolean {
  return (
    !!verdict &&
    now - verdict.at < 2 &&
    verdict.sample.epoch === epoch &&
    screen?.seq === output.seq &&
    screen.summary === verdict.summary
  );
}

export function untilOf(sampler: Sampler): Until {
  return <Value, Needed extends Need>(condition: Condition<Needed, Value>, options: UntilOptions<Needed> = {}) => {
    const { need = "verdict", signal, giveUp, withinMs, timeoutMs, acceptsLatest } = options;
    const stops: (() => void)[] = [];
    const stop = (): void => {
      for (const each of stops.splice(0)) each();
    };
    return new Promise<Value | undefined>((resolve, reject) => {
      signal?.throwIfAborted();
      if (sampler.state.phase.kind === "ended" || giveUp?.aborted) return resolve(undefined);
      // Stop at once, so that the sampler takes no further sample for a wait that is over.
      const finish = (value?: Value): void => {
        stop();
        resolve(value);
      };
      const began = sampler.clock.elapsed();
      let seen = sampler.nextSample - 1;
      const atOnce = acceptsLatest && isCurrent(sampler.state, began) && condition(sampler.state as never, began);
      if (atOnce) return resolve(atOnce);

      function hear(event: DriverEvent): void {
        const { state } = sampler;
        if (state.phase.kind === "ended") return finish();
        const number = (need === "sample" ? state.sample : state.verdict?.sample)?.number ?? 0;
        if (need !== "event" && number <= seen) return;
        seen = number;
        const value = condition(state as never, began, event);
        if (value) finish(value);
      }
      stops.push(
        onAbort(signal, () => reject(signal?.reason)),
        onAbort(giveUp, finish),
        sampler.listen({ need, hear }),
      );
      if (timeoutMs !== undefined) stops.push(sampler.clock.after(timeoutMs, finish));
      if (withinMs === undefined) return;
      const timer = new AbortController();
      stops.push(() => timer.abort(null));
      sampler.clock.pause(withinMs, timer.signal).then(() => finish(), never);
    }).finally(stop);
  };
}
