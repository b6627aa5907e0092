/** The listeners stay: npm passes Ctrl-C on, so it comes twice, and the second must not cut the clean-up short. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}
