import type { Provider } from "@pstdio/contract";
import { createChannel, type MockChannel } from "./channel.ts";

/** A scripted program. If it throws, its stream fails. */
export type MockProgram = (channel: MockChannel) => unknown;

/** A device that exists only in memory. */
export interface MockProvider extends Provider {
  /** Every channel opened so far, oldest first. */
  readonly channels: readonly MockChannel[];
  /** Scripts the program that a command of this name starts. A request with no command starts `"shell"`. */
  program(name: string, program: MockProgram): void;
}

export function createMockProvider(): MockProvider {
  const channels: MockChannel[] = [];
  const programs = new Map<string, MockProgram>();
  return {
    id: "mock",
    capabilities: ["terminal", "programs"],
    channels,
    program: (name, program) => void programs.set(name, program),
    async open(request, output) {
      const name = request.command?.[0] ?? "shell";
      const { channel, mock } = createChannel(request, output);
      channels.push(mock);
      (async () => programs.get(name)?.(mock))().catch(mock.fail);
      return { ...channel, program: name };
    },
  };
}
