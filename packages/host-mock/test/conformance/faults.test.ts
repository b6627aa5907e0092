import { createHost } from "@pstdio/host";
import { hostChecks, providerChecks } from "@pstdio/host-mock/conformance";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { describe, expect, test, vi } from "vitest";
import { syntheticRig } from "../../../../test/support/conformance.ts";

/** Puts a faulty layer in front of a provider. Each function gives the members that it replaces. */
const layer =
  ({ output: changeOutput = () => ({}), channel: changeChannel = () => ({}) }) =>
  (provider) => ({
    ...provider,
    async open(request, output, signal) {
      const channel = await provider.open(request, { ...output, ...changeOutput(output) }, signal);
      return { ...channel, ...changeChannel(channel) };
    },
  });

/** Reads ahead without bound, and at the end throws away what it has yet to deliver. */
function dropTail(output) {
  let delivered = Promise.resolve();
  let hasEnded = false;
  return {
    async write(chunk) {
      delivered = delivered.then(() => hasEnded || output.write(chunk));
    },
    end(exit) {
      hasEnded = true;
      output.end(exit);
    },
  };
}

const dropsTail = layer({ output: dropTail });
const ignoresAcks = layer({ output: (output) => ({ write: async (chunk) => void output.write(chunk) }) });
const endsOnError = layer({ output: (output) => ({ fail: () => output.end() }) });
const sevenBits = (bytes) => bytes.map((byte) => byte & 0x7f);
const stripsOutput = layer({ output: (output) => ({ write: (chunk) => output.write(sevenBits(chunk)) }) });
const stripsInput = layer({ channel: (channel) => ({ write: (bytes) => channel.write(sevenBits(bytes)) }) });
const neverCloses = layer({ channel: () => ({ close: async () => {} }) });

function closesEveryChannel(provider) {
  return layer({
    channel: () => ({
      async close() {
        for (const far of provider.channels) far.exit();
      },
    }),
  })(provider);
}

async function expectBroken(checks, promise, symptom) {
  const { name, run } = checks.find((check) => check.name.includes(promise));
  const error = await run().catch((reason) => reason);
  expect(error?.message).toContain(`Broken promise "${name}": `);
  expect(error.message).toMatch(symptom);
}

describe("the provider suite", () => {
  const endsTwice = layer({ output: (output) => ({ end: (exit) => [output.end(exit), output.end(exit)] }) });
  const sendsEmpty = layer({
    output: (output) => ({ write: (chunk) => output.write(chunk).then(() => output.write(new Uint8Array())) }),
  });
  const forgetsStatus = layer({ output: (output) => ({ end: () => output.end() }) });
  const ignoresResize = layer({ channel: () => ({ resize: async () => {} }) });
  const alwaysKills = layer({ channel: (channel) => ({ kill: () => channel.kill("SIGKILL") }) });

  test.concurrent.each([
    ["drops the tail", dropsTail, "while the reader is paused", /the stream ended before/],
    ["ignores acknowledgements", ignoresAcks, "waits for each acknowledgement", /a second chunk before/],
    ["turns an error into an end", endsOnError, "broken link", /called end/],
    [
      "ends every channel when one closes",
      closesEveryChannel,
      "keeps channels apart",
      /ended before .* beside a closed channel/,
    ],
    ["strips output to 7 bits", stripsOutput, "delivers all 256", /byte 128 of the output should be 128/],
    ["strips input to 7 bits", stripsInput, "writes all 256", /byte 128 of the echoed input/],
    ["sends empty chunks", sendsEmpty, "in chunks of", /a chunk of 0 bytes/],
    ["ends twice", endsTwice, "exactly once", /end after end/],
    ["forgets the exit code", forgetsStatus, "exit code", /the exit should be/],
    ["ignores a resize", ignoresResize, "resizes", /should be "43 132"/],
    ["sends the wrong signal", alwaysKills, "the signal", /SIGKILL/],
  ])("fails a provider that %s", (_, wrap, promise, symptom) =>
    expectBroken(providerChecks(syntheticRig({ wrap })), promise, symptom),
  );

  test.concurrent("fails a provider that goes on after close", () =>
    expectBroken(providerChecks({ ...syntheticRig({ wrap: neverCloses }), timeoutMs: 2000 }), "silent", /to stop/));

  test("gives up on a provider that hangs, and still tears down", async () => {
    const tearDown = vi.fn();
    const rig = syntheticRig({ wrap: (provider) => ({ ...provider, open: () => new Promise(() => {}) }) });
    await expectBroken(providerChecks({ ...rig, tearDown, timeoutMs: 20 }), "256", /waited 20 ms for open/);
    expect(tearDown).toHaveBeenCalledOnce();
  });

  test("blames the rig, not the provider, when it cannot set up", async () => {
    const [{ run }] = providerChecks({ setUp: () => Promise.reject(new Error("No such port")) });
    await expect(run()).rejects.toThrow(/^Could not set up ".*": No such port$/);
  });

  test("lists what a rig cannot exercise as skipped, and not as a check", () => {
    const checks = providerChecks({ ...syntheticRig(), unplug: undefined, lacks: ["end"] });
    const skipped = [
      { name: "ends exactly once", reason: 'the device lacks "end"' },
      { name: "reports a broken link as a failure, never as an end", reason: "the rig has no unplug" },
    ];
    expect(checks.skipped).toEqual(expect.arrayContaining(skipped));
    expect(checks.filter(({ name }) => checks.skipped.some((left) => left.name === name))).toEqual([]);
  });
});

describe("the host suite", () => {
  const behind = (wrap) => (provider) => createHost({ provider: wrap(provider) });

  /** Serves every guest from one connection, so that each can use the others' ids. */
  function sharesOneGuest(provider) {
    const host = createHost({ provider });
    let shared;
    function connect(grant) {
      if (!shared) {
        shared = host.connect(grant);
        return shared;
      }
      const [near, far] = memoryPair().map((transport) => createPeer(transport));
      for (const method of ["console.read", "terminal.session"]) {
        near.handle(method, (params) => shared.peer.call(method, params));
      }
      return { peer: far };
    }
    return { connect, dispose: host.dispose };
  }

  function grantsEverything(provider) {
    const host = createHost({ provider });
    const capabilities = ["system.console", "terminal.session"];
    return { connect: (grant) => host.connect({ ...grant, capabilities }), dispose: host.dispose };
  }

  const buffersAll = layer({ output: (output) => ({ write: dropTail(output).write }) });
  const closesTwice = layer({ channel: (channel) => ({ close: () => channel.close().then(channel.close) }) });
  const noQuota = (provider) => createHost({ provider, limits: { bridgeSessions: 1000 } });

  test.concurrent.each([
    ["drops a console's tail", behind(dropsTail), "console: delivers the last byte", /the stream ended after/],
    ["drops a session's tail", behind(dropsTail), "session: delivers every byte", /the output should be \d+ bytes/],
    ["acknowledges for a console", behind(buffersAll), "console: acknowledges", /before the app had read/],
    ["acknowledges for a session", behind(buffersAll), "session: slows", /acknowledged none/],
    ["ends a broken console", behind(endsOnError), "console: reports a broken", /"failed", but succeeded/],
    ["ends a broken session", behind(endsOnError), "session: reports a broken", /the events should be/],
    ["leaks consoles across guests", sharesOneGuest, "console: is out of", /another guest's read .* succeeded/],
    ["leaks sessions across guests", sharesOneGuest, "session: is out of", /another guest's write .* succeeded/],
    ["grants consoles to anyone", grantsEverything, "console: is denied", /"denied", but succeeded/],
    ["grants sessions to anyone", grantsEverything, "session: is denied", /"denied", but succeeded/],
    ["closes a channel twice", behind(closesTwice), "console: closes once", /should be 1, but was 2/],
    ["passes its quota", noQuota, "session: holds each guest", /open number 65/],
  ])("fails a host that %s", (_, setUp, promise, symptom) => expectBroken(hostChecks({ setUp }), promise, symptom));
});
