import type { Pipe, Provider } from "@pstdio/contract";
import { UPLOAD_RECEIVER } from "@pstdio/host/internal";
import { createChannel, type MockChannel } from "./channel.ts";
import { createFaults, type MockFaults } from "./faults.ts";
import { MARK_SECRET, mockShell } from "./shell/shell.ts";
import { receiveUploads } from "./uploads.ts";

/** A scripted program, which is called with each channel that starts it. If it throws, the channel's stream fails. */
export type MockProgram = (channel: MockChannel) => unknown;

/** What a mock device is like. */
export interface MockProviderOptions {
  /** The device's id, under which "always" answers are stored. The default is `"mock"`. */
  id?: string;
  /** What the device can do. The default is `["terminal", "programs"]`. */
  capabilities?: readonly string[];
  /** The pipes that a command of `exec` can have. The default is `["stdin", "stderr"]`. */
  pipes?: readonly Pipe[];
  /** With `true`, the device cannot be resized, like a serial line. */
  fixedSize?: boolean;
  /** With `false`, the host cannot see what programs are doing, as on Windows or over SSH. */
  observable?: boolean;
}

/** What a test can see and do on a mock device. */
export interface MockControls extends MockFaults {
  /** Every channel opened so far, oldest first. */
  readonly channels: readonly MockChannel[];
  /** The files that views have uploaded, by their paths. Each goes when its session ends. */
  readonly files: ReadonlyMap<string, Uint8Array>;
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

/**
 * Creates a mock device with the same controls as a mock host, such as a second one for `guest.bind`. A program that
 * you have not scripted runs silently.
 */
export function createMockProvider(options: MockProviderOptions = {}): MockProvider {
  const { id = "mock", capabilities = ["terminal", "programs"], fixedSize = false, observable = true } = options;
  const channels: MockChannel[] = [];
  const files = new Map<string, Uint8Array>();
  const programs = new Map<string, MockProgram>();
  const { suffer, ...faults } = createFaults();
  return {
    id,
    capabilities,
    pipes: options.pipes ?? ["stdin", "stderr"],
    channels,
    files,
    ...faults,
    program: (name, program) => void programs.set(name, program),
    stillOpen: () => channels.filter(({ closed }) => !closed),
    userShell: async () => "shell",
    async open(request, output) {
      const fault = suffer("open");
      if (fault) await fault;
      const name = request.command?.[0] ?? "shell";
      const { channel, mock } = createChannel(request, output, suffer);
      if (request.command?.[3] === UPLOAD_RECEIVER) {
        receiveUploads(mock, files);
        return channel;
      }
      channels.push(mock);
      const names = mock.line === undefined ? [name] : [mock.line, ...mock.line.trim().split(/\s/, 1), name];
      const script = names.map((each) => programs.get(each)).find(Boolean);
      (async () => script?.(mock))().catch(mock.fail);
      // This must stay the same object, because `setBackgroundJob` adds to it later.
      return Object.assign(channel, {
        program: name,
        markSecret: script === mockShell ? MARK_SECRET : undefined,
        resize: fixedSize ? undefined : channel.resize,
        signalForeground: observable ? channel.signalForeground : undefined,
        probe: observable ? channel.probe : undefined,
      });
    },
  };
}
