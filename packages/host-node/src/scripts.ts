// This file and every built chunk are one folder below the package, so the path holds for both.

/** The built script of the thread that screens run in. */
export function screenWorkerScript(): URL {
  return new URL("../dist/screen-worker.js", import.meta.url);
}
