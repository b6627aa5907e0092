import { createMockHost } from "@pstdio/host-mock";
import { expect, test } from "vitest";
import { deploy } from "../extension.js";

test("confirms the deployment, and leaves nothing open", async () => {
  await using mock = createMockHost();
  mock.program("deploy", async (channel) => {
    channel.onInput(() => channel.exit(0));
    await channel.emit("Continue? ");
  });

  await mock.invoke((ctx) => deploy(ctx, "staging"));

  expect(mock.channels).toMatchObject([{ request: { command: ["deploy", "staging"] }, input: "y\r" }]);
  expect(mock.stillOpen()).toEqual([]);
});

test("reports what a failed deployment printed", async () => {
  await using mock = createMockHost();
  mock.program("deploy", async (channel) => {
    await channel.emit("No such target");
    channel.exit(1);
  });

  await expect(mock.invoke((ctx) => deploy(ctx, "moon"))).rejects.toThrow("deploy failed: No such target");
});

test("reports a program that cannot start", async () => {
  await using mock = createMockHost();
  mock.failNext("open", new Error("deploy is not installed"));

  await expect(mock.invoke((ctx) => deploy(ctx, "staging"))).rejects.toThrow("deploy is not installed");
});
