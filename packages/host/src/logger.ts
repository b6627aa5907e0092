/**
 * Where a host writes its log. `console` will do. No line holds input, output, titles, commands, variables or tokens.
 * If the logger throws, only that line is lost.
 */
export interface Logger {
  /** Gets routine events, such as the start and the end of a session. */
  info(line: string): void;
  /** Gets problems that the host carries on from, such as a session that failed. */
  warn(line: string): void;
  /** Gets failures of the host's own work, such as an `"always"` that could not be stored. */
  error(line: string): void;
}

/** Wraps an app's logger, if it has one, so that a throw or a rejection in it cannot end a session. */
export function safeLogger(logger: Logger | undefined): Logger {
  const at =
    (level: keyof Logger) =>
    (line: string): void =>
      void (async () => logger?.[level](line))().catch(() => {});
  return { info: at("info"), warn: at("warn"), error: at("error") };
}
