import { KEEPER_IDLE_MS, KEEPER_TIMEOUT_MS } from "@pstdio/contract";
import { memoryPair } from "@pstdio/rpc";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Stay } from "../src/keeper/stay.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a new keeper waits for a host that is slow to reach it, but not for ever", () => {
  const stay = new Stay();
  vi.advanceTimersByTime(KEEPER_TIMEOUT_MS);
  expect(stay.isOver(true)).toBe(false);
  vi.advanceTimersByTime(KEEPER_IDLE_MS);
  expect(stay.isOver(true)).toBe(true);
});

test("once reached, a keeper that holds nothing leaves after a moment", () => {
  const stay = new Stay();
  stay.watch(memoryPair()[0], false);
  vi.advanceTimersByTime(KEEPER_IDLE_MS);
  expect(stay.isOver(true)).toBe(true);
});
