import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decisionsOf, eventsOf, loadTrace, TRACES } from "../../../../test/support/traces.ts";

const names = readdirSync(TRACES, { recursive: true }).flatMap((file) => file.match(/^(.*)\.trace\.gz$/)?.[1] ?? []);

/** The longest delay of an event. A busy machine holds up a thread for about this long. */
const MOST_DELAY_MS = 40;

/**
 * Delays the events that can race. Each source keeps its own order: the device's output with its marks, the screens'
 * thread, and the sampler. Input stays where it was, and the output that it answered still comes before it. So
 * does the verdict on which a turn began.
 */
function delayed(events, nextDelay) {
  const sourceOf = ({ type }) =>
    ({ output: "device", mark: "device", word: "device", screen: "screen", report: "screen", sample: "sampler" })[type];
  const latest = { device: 0, screen: 0, sampler: 0 };
  function nextTimes(isLimit) {
    let next = Infinity;
    return events
      .toReversed()
      .map((event) => (next = isLimit(event) ? event.at : next))
      .reverse();
  }
  const [nextInputAt, nextTurnAt] = [nextTimes((event) => !sourceOf(event)), nextTimes(({ type }) => type === "turn")];
  let delivered = [{ at: 0, seq: 0 }];
  let isInChunk = false;
  const moved = events.map((event, index) => {
    const source = sourceOf(event);
    if (!source) return event;
    let at = Math.max(latest[source], Math.min(event.at + nextDelay(), nextTurnAt[index]));
    if (source === "device") {
      // A chunk's marks arrive together with it.
      at = isInChunk ? latest.device : Math.min(at, nextInputAt[index]);
      isInChunk = event.type !== "output";
    }
    // A screen cannot draw output that has not arrived.
    latest[source] = source === "screen" ? Math.max(at, latest.device) : at;
    if (event.type === "output") delivered = [...delivered.slice(-200), { at, seq: event.seq }];
    if (source !== "sampler" || latest.device <= event.at) return { ...event, at: latest[source] };
    // The sample was taken while the output was still in the device, which a kernel shows.
    const { kernel } = event.sample;
    const seq = delivered.findLast((output) => output.at <= at)?.seq ?? 0;
    return { ...event, at, sample: { ...event.sample, seq, kernel: { ...kernel, hasUnreadOutput: !!kernel.reading } } };
  });
  return moved.toSorted((one, other) => one.at - other.at);
}

test("there are traces", () => expect(names.length).toBeGreaterThan(20));

describe.for(names)("%s", (name) => {
  const trace = loadTrace(name);
  let events;

  test("gives its decisions", () => {
    events ??= eventsOf(trace);
    expect(trace.expected).not.toEqual([]);
    expect(decisionsOf(trace.setup, events).map(({ decision }) => decision)).toEqual(trace.expected);
  });

  test("ends no turn early, in whatever order its events race", () => {
    events ??= eventsOf(trace);
    const inOrder = decisionsOf(trace.setup, events);
    const delay = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(MOST_DELAY_MS));
    const property = fc.property(fc.array(delay, { minLength: 1, maxLength: 97, size: "max" }), (delays) => {
      let count = 0;
      const raced = decisionsOf(
        trace.setup,
        delayed(events, () => delays[count++ % delays.length]),
      );
      for (const { number, seq, text } of raced) {
        const right = inOrder.find((decision) => decision.number === number);
        if (!(seq >= right?.seq)) expect([number, text]).toEqual([number, right?.text]);
      }
    });
    fc.assert(property, { seed: 25, numRuns: 10, endOnFailure: true });
  });

  test("holds no machine's path", () => {
    const output = trace.events.map(({ text = "" }) => text).join("");
    expect(output + JSON.stringify(trace.setup)).not.toMatch(/\/(?:home|root|Users|work)\/|\/tmp\/w\b/);
  });
});
