import { loadLibc } from "./libc.ts";

/** Long enough for a burst of sessions to be over, and for V8 to have collected what they left. */
const DELAY_MS = 5000;

/**
 * glibc keeps the memory that each thread has freed, so a host's resident size would follow its busiest moment in every
 * thread. This gives a function that asks it, a little later and off the main thread, to hand that memory back.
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
