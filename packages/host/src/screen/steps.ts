/** Work that stops at each `yield`, so that other screens can have the thread meanwhile. */
export type Steps<Result = void> = Generator<void, Result, void>;

/** What a value comes to in the end: the result of its steps, or else the value itself. */
export type Finished<Value> = Value extends Steps<infer Result> ? Result : Value;

export const isSteps = (value: unknown): value is Steps<unknown> => typeof Object(value).next === "function";

/** Does all of the work at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** About a fifth of a millisecond of reading cells. A screen of ordinary size is read in one step. */
const CELLS_PER_STEP = 4096;

/** Reads `count` rows of `cols` cells, a few in each step. */
export function* mapRows<Row>(count: number, cols: number, read: (y: number) => Row): Steps<Row[]> {
  const rowsPerStep = Math.ceil(CELLS_PER_STEP / cols);
  const rows: Row[] = [];
  for (let y = 0; y < count; y++) {
    rows.push(read(y));
    if (rows.length % rowsPerStep === 0) yield;
  }
  return rows;
}
