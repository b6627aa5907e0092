import type { Provider } from "@pstdio/contract";
import { createChannel, type MockChannel } from "./channel.ts";
import { createFaults, type MockFaults } from "./faults.ts";

/** A scripted program. If it throws, its stream fails. */
export type MockProgram = (channel: MockChannel) => unknown;

export interface MockProviderOptions {
  /** The default is `"mock"`. */
  id?: string;
  /** The default is `["terminal", "programs"]`. */
  capabilities?: readonly string[];
  /** The device has no size, like a serial line. */
  fixedSize?: boolean;
  /** With `false`, the host cannot see what programs are doing, as on Windows or over SSH. */
  observable?: boolean;
}

/** What a test can see and do on a synthetic device. */
export interface MockControls extends MockFaults {
  /** Every channel opened so far, oldest first. */
  readonly channels: readonly MockChannel[];
  /**
   * Scripts the program that a command of this name starts. A request with no command starts `"shell"`, and an `exec`
   * line starts the script named for the whole line, or else for its first word.
   */
  program(name: string, program: MockProgram): void;
  /** The channels that the host has not closed. Expect none at the end of a test. */
  stillOpen(): MockChannel[];
}

/** A device that exists only in memory. */
export type MockProvider = Provider & MockControls;

/** A second device, for `guest.bind`. A program that is not scripted runs silently until the test speaks for it. */
export function createMockProvider(options: MockProviderOptions = {}): MockProvider {
  const { id = "mock", capabilities = ["terminal", "programs"], fixedSize = false, observable = true } = options;
  const channels: MockChannel[] = [];
  const programs = new Map<string, MockProgram>();
  const { suffer, ...faults } = createFaults();
  return {
    id,
    capabilities,
    channels,
    ...faults,
    program: (name, program) => void programs.set(name, program),
    stillOpen: () => channels.filter(({ closed }) => !closed),
    userShell: async () => "shell",
    async open(request, output) {
      const fault = suffer("open");
      if (fault) await fault;
      const name = request.command?.[0] ?? "shell";
      const { channel, mock } = createChannel(request, output, suffer);
      channels.push(mock);
      const names = mock.line === undefined ? [name] : [mock.line, ...mock.line.trim().split(/\s/, 1), name];
      const script = names.map((each) => programs.get(each)).find(Boolean);
      (async () => script?.(mock))().catch(mock.fail);
      return {
        ...channel,
        program: name,
        resize: fixedSize ? undefined : channel.resize,
        inspect: observable ? channel.inspect : undefined,
      };
    },
  };
}
