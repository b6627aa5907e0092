/** Where a host reports. `console` is one. Lines never hold input, output, titles, commands, variables or tokens. */
export interface Logger {
  info(line: string): void;
  warn(line: string): void;
  error(line: string): void;
}

/** An app's logger, or none, as one that cannot fail: a line that is lost must not cost a session. */
export function safeLogger(logger: Logger | undefined): Logger {
  const at =
    (level: keyof Logger) =>
    (line: string): void =>
      void (async () => logger?.[level](line))().catch(() => {});
  return { info: at("info"), warn: at("warn"), error: at("error") };
}
