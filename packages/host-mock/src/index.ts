export type { MockChannel } from "./channel.ts";
export type { HeldCall, MockFaults, MockOperation } from "./faults.ts";
export { createMockHost, type MockHost, type MockHostOptions } from "./mock-host.ts";
export type { MockPrompt, MockPrompts } from "./prompts.ts";
export {
  createMockProvider,
  type MockControls,
  type MockProgram,
  type MockProvider,
  type MockProviderOptions,
} from "./provider.ts";
