import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decisionsOf, eventsOf, loadTrace, TRACES } from "../../../../test/support/traces.ts";

const names = readdirSync(TRACES, { recursive: true }).flatMap((file) => file.match(/^(.*)\.trace\.gz$/)?.[1] ?? []);

/** The longest delay of an event. A busy machine holds up a thread for about this long. */
const MOST_DELAY_MS = 40;
const SOURCES = ["device", "screen", "sampler"];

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
    let at = Math.max(latest[source], Math.min(event.at + nextDelay(source), nextTurnAt[index]));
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

/** A person's keys go straight to the device, so no sample before them shows that they are coming. */
const withoutQueue = (event) =>
  event.sample ? { ...event, sample: { ...event.sample, hasQueuedInput: false } } : event;

test("there are traces", () => expect(names.length).toBeGreaterThan(20));

describe.for(names)("%s", (name) => {
  const trace = loadTrace(name);
  let events;

  test("gives its decisions", () => {
    events ??= eventsOf(trace);
    expect(trace.expected).not.toEqual([]);
    expect(decisionsOf(trace.setup, events).flatMap(({ decision }) => decision ?? [])).toEqual(trace.expected);
  });

  // The scoreboard's many traces have the same kinds of events as the others.
  test.for(name.startsWith("programs/") ? [] : ["queued", "typed"])(
    "ends no turn of %s input early, in whatever order its events race",
    (how) => {
      events ??= eventsOf(trace);
      const recorded = how === "typed" ? events.map(withoutQueue) : events;
      const inOrder = decisionsOf(trace.setup, recorded);
      const delay = fc.oneof(fc.constant(0), fc.nat(3), fc.nat(MOST_DELAY_MS));
      const someDelays = fc.array(delay, { minLength: 1, maxLength: 97, size: "max" });
      // A long delay holds up the rest of its source too. So sources that are all slow keep much of their order.
      const slowSources = fc.subarray(SOURCES, { minLength: 1 });
      const property = fc.property(someDelays, slowSources, (delays, slow) => {
        let count = 0;
        const raced = decisionsOf(
          trace.setup,
          delayed(recorded, (source) => (slow.includes(source) ? delays[count++ % delays.length] : 0)),
        );
        for (const { number, seq, text } of raced) {
          const right = inOrder.find((decision) => decision.number === number);
          if (!(seq >= right?.seq)) expect([number, text]).toEqual([number, right?.text]);
        }
      });
      const examples = SOURCES.map((source) => [[MOST_DELAY_MS], [source]]);
      fc.assert(property, { seed: 25, numRuns: 8, examples, endOnFailure: true });
    },
  );

  test("holds no machine's path", () => {
    const output = trace.events.map(({ text = "" }) => text).join("");
    expect(output + JSON.stringify(trace.setup)).not.toMatch(/\/(?:home|root|Users|work)\/|\/tmp\/w\b/);
  });
});
