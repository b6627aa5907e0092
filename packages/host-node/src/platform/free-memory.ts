import { loadLibc } from "./libc.ts";

/** This is long enough for a burst of sessions to end, and for V8 to collect their garbage. */
const DELAY_MS = 5000;

/**
 * glibc holds on to the memory that each thread has freed, so a host would stay as large as it was at its busiest. The
 * returned function asks glibc to give that memory back, a little later and off the main thread.
 */
export function freeMemoryReturner(): (() => void) | undefined {
  const trim = loadMallocTrim();
  if (!trim) return undefined;
  let isDue = false;
  const done = (): void => {
    isDue = false;
  };
  return () => {
    if (!isDue) setTimeout(() => trim.async(0, done), DELAY_MS).unref();
    isDue = true;
  };
}

function loadMallocTrim(): { async(keptBytes: number, done: () => void): void } | undefined {
  try {
    return loadLibc().func("int malloc_trim(size_t)");
  } catch {
    // musl has no such call, and needs none.
    return undefined;
  }
}
