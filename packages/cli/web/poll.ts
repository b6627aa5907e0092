const PAUSE_MS = 1000;
/** A read that took long is followed by a pause this many times as long, so that an open page costs the host little. */
const REST_FACTOR = 5;

/** Calls `read` now, and again and again while the page is in sight. It returns a function that stops it. */
export function poll(read: (signal: AbortSignal) => Promise<void>): () => void {
  const polling = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function next(): Promise<void> {
    const began = performance.now();
    await read(polling.signal);
    if (!polling.signal.aborted) pause(Math.max(PAUSE_MS, REST_FACTOR * (performance.now() - began)));
  }
  function pause(ms: number): void {
    timer = setTimeout(() => (document.hidden ? pause(PAUSE_MS) : void next()), Math.min(ms, 10 * PAUSE_MS));
  }
  void next();
  return () => {
    polling.abort();
    clearTimeout(timer);
  };
}
