export type { MockChannel } from "./channel.ts";
export { createMockHost, type MockHost, type MockHostOptions } from "./mock-host.ts";
export type { MockProgram } from "./provider.ts";
