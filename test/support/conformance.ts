import { createMockProvider } from "@pstdio/host-mock";
import { test } from "vitest";

/** Registers a suite's checks, and shows what it left out as skipped. They spend their time waiting, so they overlap. */
export function testAll(checks) {
  for (const { name, run } of checks) test.concurrent(name, run);
  for (const { name, reason } of checks.skipped) test.skip(`${name} (${reason})`);
}

/** A rig for a synthetic device. `wrap` puts another provider in front of it. */
export function syntheticRig({ wrap = (provider) => provider, ...options } = {}) {
  return {
    setUp() {
      const device = createMockProvider(options);
      device.program("shell", () => {});
      return { provider: wrap(device), device };
    },
    farEnd({ device }) {
      const far = device.channels.at(-1);
      return {
        send: far.emit,
        listen: (onBytes) => far.onInput((_, bytes) => onBytes(bytes)),
        end: far.exit,
        size: () => far.sizes.at(-1) ?? far.request,
      };
    },
    unplug: ({ device }) => device.channels.at(-1).fail(new Error("The cable came out")),
  };
}
