import { sshProvider } from "@pstdio/host-node/ssh";
import { expect, onTestFinished } from "vitest";
import { size } from "./local-sessions.ts";

/** A provider that is disposed after the test. */
export function testProvider(options) {
  const provider = sshProvider(options);
  onTestFinished(() => provider.dispose());
  return provider;
}

/** Opens a channel as a host would. Each chunk is acknowledged once `gate` has resolved. */
export async function open(provider, request = {}, gate = undefined) {
  const chunks = [];
  let finish;
  const ended = new Promise((resolve) => {
    finish = resolve;
  });
  const output = {
    async write(chunk) {
      chunks.push(chunk);
      await gate;
    },
    end: (exit) => finish({ exit }),
    fail: (error) => finish({ error: error.message }),
  };
  const channel = await provider.open({ ...size, ...request }, output, new AbortController().signal);
  const text = () => Buffer.concat(chunks).toString();
  return { channel, ended, text, shows: (pattern) => expect.poll(text).toMatch(pattern) };
}

/** The output of a program that has no terminal and succeeds. */
export async function run(provider, command = ["echo", "in"], request = {}) {
  const { channel, ended, text } = await open(provider, { command, pty: false, ...request });
  expect(await ended).toEqual({ exit: { code: 0, signal: null } });
  await channel.close();
  return text();
}
