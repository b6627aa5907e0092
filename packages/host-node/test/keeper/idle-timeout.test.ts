import { KEEPER_IDLE_MS, KEEPER_TIMEOUT_MS } from "@pstdio/contract";
import { memoryPair } from "@pstdio/rpc";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { IdleTimeout } from "../../src/keeper/idle-timeout.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a new keeper waits for a host that is slow to reach it, but not for ever", () => {
  const idleTimeout = new IdleTimeout();
  vi.advanceTimersByTime(KEEPER_TIMEOUT_MS);
  expect(idleTimeout.isOver(true)).toBe(false);
  vi.advanceTimersByTime(KEEPER_IDLE_MS);
  expect(idleTimeout.isOver(true)).toBe(true);
});

test("once reached, a keeper that holds nothing leaves after a moment", () => {
  const idleTimeout = new IdleTimeout();
  idleTimeout.watch(memoryPair()[0], false);
  vi.advanceTimersByTime(KEEPER_IDLE_MS);
  expect(idleTimeout.isOver(true)).toBe(true);
});
