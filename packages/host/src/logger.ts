/** Where a host reports. `console` is one. Lines never hold input, output, titles, commands, variables or tokens. */
export interface Logger {
  info(line: string): void;
  warn(line: string): void;
  error(line: string): void;
}

export const silentLogger: Logger = { info() {}, warn() {}, error() {} };
