import { expect } from "vitest";
import { matchers, type TerminalMatchers } from "./matchers.ts";

declare module "vitest" {
  // biome-ignore lint/suspicious/noExplicitAny: the type parameter must be the same as in vitest's declaration
  interface Matchers<T = any> extends TerminalMatchers {}
}

expect.extend(matchers);

export { type TestTerminal, test } from "./fixture.ts";
export type { AssertionOptions, TerminalMatchers } from "./matchers.ts";
export type { TextStyle } from "./styled-text.ts";
