import { InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { MAX_WAIT_MS } from "@pstdio/contract";
import { SIGNAL_NAMES } from "@pstdio/plumbing/signal-names";

/** Reads an option's value as a whole number in a range. */
export function wholeNumber(min: number, max: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

/** Reads a signal's name as `kill` does: in either case, and with or without `SIG`. */
export function signalName(value: string): string {
  const name = value.toUpperCase().replace(/^(SIG)?/, "SIG");
  if (SIGNAL_NAMES.includes(name)) return name;
  throw new InvalidArgumentError("It must be a signal's name, such as SIGTERM or TERM.");
}

/** Collects the values of an option that may be repeated. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function timeoutOption(defaultMs: number) {
  return new Option("--timeout-ms <number>", "Give up after this long")
    .argParser(wholeNumber(1, MAX_WAIT_MS))
    .default(defaultMs);
}
