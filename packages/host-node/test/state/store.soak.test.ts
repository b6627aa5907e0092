import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { MAX_STORED_SESSIONS } from "@pstdio/contract";
import { expect, test } from "vitest";
import { scale } from "../../../../test/support/system.ts";
import { tempFolder } from "../support/local-sessions.ts";
import { appOn, exited, idOf, storeOn } from "../support/stores.ts";

const isLinux = process.platform === "linux";
const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync("/proc/self/io", "utf8"))[1]);
const digestOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

test.skipIf(!isLinux)("a large history attaches whole, reading each byte only a few times", async () => {
  const stateDir = tempFolder();
  const output = randomBytes(scale(10e6, 50e6));
  const history = storeOn(stateDir).start(1);
  for (let at = 0; at < output.length; at += 4000) await history.append(output.subarray(at, at + 4000), at);
  await history.close(exited, output.length);

  const { terminal } = appOn(stateDir);
  const before = bytesRead();
  const attached = await terminal.attachSession(idOf(1));
  expect(bytesRead() - before).toBeLessThan(output.length * 4);
  expect(digestOf(Buffer.from(attached.output, "base64"))).toBe(digestOf(output));
  expect(attached.truncated).toBeFalsy();
});

test.skipIf(!isLinux)("listing many sessions does not read their histories", async () => {
  const stateDir = tempFolder();
  const count = scale(200, 1000);
  const { record } = storeOn(stateDir);
  for (let number = 1; number <= count; number++) await record(number, [Buffer.alloc(20_000)]);

  const { terminal } = appOn(stateDir);
  const before = bytesRead();
  expect(await terminal.listSessions()).toHaveLength(count);
  expect(bytesRead() - before).toBeLessThan(count * 2000);
});

test.runIf(scale(false, true))("an app keeps only its newest sessions once it has too many", async () => {
  const { start, listed } = storeOn(tempFolder());
  const closing = [];
  for (let number = 1; number <= MAX_STORED_SESSIONS + 5; number++) closing.push(start(number).close(exited, number));
  await Promise.all(closing);
  const kept = await listed();
  expect([kept.length, kept[0]]).toEqual([MAX_STORED_SESSIONS, 6]);
});

test.skipIf(!isLinux)("starting a session and paging through a list do not each read the whole store", async () => {
  const stateDir = tempFolder();
  const { record } = storeOn(stateDir);
  // Running sessions of another host are the ones that no check can remember.
  const other = storeOn(stateDir);
  const running = Array.from({ length: 40 }, (_, at) => other.start(at + 1, { cwd: "/".repeat(100_000) }));
  await record(100, ["x"]);
  // A list waits for that host's first check of its caps, whose reads would otherwise be counted below.
  await other.listed();
  const { terminal } = appOn(stateDir);

  const before = bytesRead();
  for (let number = 101; number <= 120; number++) await record(number, ["x"]);
  expect(await terminal.listSessions()).toHaveLength(61);
  expect(bytesRead() - before).toBeLessThan(2 * running.length * 100_000);
  await Promise.all(running.map((history) => history.close(exited, 1)));
});
