import type { Provider } from "@pstdio/contract";

/**
 * Something that not every device can do.
 *
 * - `"resize"`: its channels have a size.
 * - `"kill"`: its channels take signals.
 * - `"end"`: its stream can end. A serial line's cannot.
 * - `"status"`: an end comes with an exit code.
 * - `"channels"`: it can have several channels open at once.
 * - `"pipes"`: it can run a program with `pty: false`.
 */
export type ProviderAbility = "resize" | "kill" | "end" | "status" | "channels" | "pipes";

/**
 * Tells `providerChecks` how to make the provider under test. A provider that runs programs on a POSIX system needs
 * only `setUp`, because the checks play the device's part with `sh`, `stty`, `awk`, `head` and `cat`. Any other also
 * needs `farEnd`.
 */
export interface ProviderRig<Fixture extends { provider: Provider } = { provider: Provider }> {
  /** Makes a provider for one check. What it returns, the fixture, is passed to the rig's other functions. */
  setUp(): Fixture | Promise<Fixture>;
  /** Runs after each check, passed or failed, once its channels are closed. `unplug` may have been called before it. */
  tearDown?(fixture: Fixture): unknown;
  /** Returns the device's side of the channel that has just opened. Channels open one at a time, with no command. */
  farEnd?(fixture: Fixture): FarEnd | Promise<FarEnd>;
  /** Breaks the link under an open channel, as by cutting the connection or killing the adapter. */
  unplug?(fixture: Fixture): unknown;
  /** What the device cannot do. The checks that need it are left out, and listed in `skipped`. */
  lacks?: readonly ProviderAbility[];
  /** How many milliseconds a check waits for any one thing. The default is 15,000. */
  timeoutMs?: number;
}

/** The device's side of one channel. */
export interface FarEnd {
  /** Makes the device output `bytes`, after its earlier output. A returned promise is awaited before the next call. */
  send(bytes: Uint8Array): unknown;
  /** Must call `onBytes` with all that the device receives. It is called once, before anything is written. */
  listen(onBytes: (bytes: Uint8Array) => void): unknown;
  /** Ends the stream after what was sent. Needed unless the device lacks `"end"`. */
  end?(code: number): unknown;
  /** The size that the device has now. Needed unless it lacks `"resize"`. */
  size?(): { cols: number; rows: number } | Promise<{ cols: number; rows: number }>;
}
