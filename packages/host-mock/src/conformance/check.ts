import { messageOf } from "@pstdio/plumbing/errors";
import { Trial } from "./trial.ts";

/** A test of one promise, for any test runner: `test(check.name, check.run)`. */
export interface Check {
  /** The promise, such as `"delivers the last byte before the end"`. */
  readonly name: string;
  /** Resolves if the promise is kept. Otherwise it rejects with an error that says what happened instead. */
  run(): Promise<void>;
}

/** The checks that apply to a rig. Those that it cannot run are left out, so that none passes without having run. */
export interface Checks extends ReadonlyArray<Check> {
  /** The checks that were left out, each with the reason. */
  readonly skipped: readonly { name: string; reason: string }[];
}

/** A promise, and how to test it on a `Subject`. */
export interface Definition<Subject, Need> {
  name: string;
  needs?: readonly Need[];
  test(subject: Subject, trial: Trial): Promise<void>;
}

interface Suite<Subject, Need> {
  timeoutMs: number | undefined;
  /** Why the rig cannot meet a need, if it cannot. */
  whyNot(need: Need): string | undefined;
  setUp(trial: Trial): Promise<Subject>;
}

export function listChecks<Subject, Need>(
  definitions: readonly Definition<Subject, Need>[],
  suite: Suite<Subject, Need>,
): Checks {
  const checks: Check[] = [];
  const skipped: { name: string; reason: string }[] = [];
  for (const definition of definitions) {
    const { name, needs = [] } = definition;
    const reason = needs.map(suite.whyNot).find(Boolean);
    if (reason) skipped.push({ name, reason });
    else checks.push({ name, run: () => run(definition, suite) });
  }
  return Object.assign(checks, { skipped });
}

async function run<Subject, Need>(
  { name, test }: Definition<Subject, Need>,
  suite: Suite<Subject, Need>,
): Promise<void> {
  const trial = new Trial(suite.timeoutMs);
  const failures: Error[] = [];
  const failure = (heading: string, cause: unknown): Error => new Error(`${heading}: ${messageOf(cause)}`, { cause });

  await suite
    .setUp(trial)
    .then(
      (subject) => test(subject, trial),
      (error) => void failures.push(failure(`Could not set up "${name}"`, error)),
    )
    .catch((error) => trial.report(error));
  if (trial.fault) failures.push(failure(`Broken promise "${name}"`, trial.fault));
  await trial.finish().catch((error) => failures.push(failure(`Could not clean up after "${name}"`, error)));
  if (failures[0]) throw failures[0];
}
