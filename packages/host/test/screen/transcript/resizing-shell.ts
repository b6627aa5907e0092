import { assembleHost } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { createMockProvider } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import fc from "fast-check";
import { expect } from "vitest";
import { appGrant } from "../../../../../test/support/driving.ts";

const SECRET = "abc123";

/** Runs a command on a mock shell. Each step is text that it prints, or a size. It gives what `run` and `read` say. */
export async function runAmongResizes([cols, rows], steps, earlier = "") {
  const mock = createMockProvider();
  const open = async (...args) => Object.assign(await mock.open(...args), { markSecret: SECRET });
  const provider = { ...mock, open };
  await using host = assembleHost({ provider, approver: async () => "once" }, { screens: inlineScreens });
  const shell = await createTerminalClient(host.connect(appGrant).peer).terminal.spawn("prog", { cols, rows });
  const [channel] = mock.channels;
  let count = 0;
  const mark = (kind, words = "") => `\x1b]133;${kind};pstdio=${SECRET}-${++count}${words}\x07`;
  const prompt = () => mark("D;0") + mark("X", ";shell;typed;/");
  const print = (text) => channel.emit(text.replaceAll("\n", "\r\n"));
  await print(earlier + prompt());

  const entered = new Promise((resolve) => channel.onInput((text) => (text.includes("\r") ? resolve() : print(text))));
  const result = shell.run("go");
  await Promise.race([entered, result]);
  await print(`\n${mark("C")}`);
  const { seq: since } = await shell.read({ since: Number.MAX_SAFE_INTEGER });
  for (const step of steps) await (typeof step === "string" ? print(step) : shell.resize(...step));
  await print(prompt());
  const { output } = await result;
  // The command's own part is read in a few pages, which begin wherever the resizes have left a line.
  let [read, page] = ["", { seq: since, truncated: true }];
  while (page.truncated) {
    page = await shell.read({ since: page.seq, maxChars: Math.ceil(output.length / 2) + 10 });
    read += page.text;
  }
  return { run: output, read, all: (await shell.read({ maxChars: 1e6 })).text };
}

/** Checks that every way to read gives exactly what was printed. */
export async function expectExactText(size, steps, earlier = "") {
  const text = steps.filter((step) => typeof step === "string").join("");
  expect(await runAmongResizes(size, steps, earlier)).toEqual({
    run: text.replace(/\n$/, ""),
    read: text,
    all: `${earlier}go\n${text}`,
  });
}

const size = fc.tuple(
  fc.oneof(fc.integer({ min: 2, max: 20 }), fc.integer({ min: 20, max: 200 })),
  fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 6, max: 60 })),
);
const ends = [" ", " ", " ", "", "\t", "\t\t", "漢字", "😀 ", "e\u0301 ", "\ufeff"];
/** What follows each word of a piece of output. Some pieces have no end of line, and so make lines taller than a screen. */
const piece = fc.oneof(
  fc.array(fc.constantFrom(...ends), { maxLength: 80, size: "max" }),
  fc.array(fc.constantFrom(...ends, "\n", "\n\n", "\n\t"), { maxLength: 80, size: "max" }),
  fc.array(fc.constantFrom(...ends, ...ends, ...ends, "\n"), { maxLength: 300, size: "max" }),
);
const fullScrollback = "full\n".repeat(1100);
/** A case spends most of its time waiting for typed input to settle, so several run at once, each from its own seed. */
const LANES = 25;

/** Prints numbered words among random resizes. */
export function checkRandomResizes(numRuns) {
  const steps = fc.array(fc.oneof(piece, size), { minLength: 2, maxLength: 12, size: "max" });
  const earlier = fc.constantFrom(...Array(6).fill(""), "one\ttwo\n", fullScrollback);
  const property = fc.asyncProperty(size, steps, earlier, (first, steps, earlier) => {
    let word = 0;
    const numbered = (step) => (typeof step[0] === "number" ? step : step.map((end) => `w${word++}${end}`).join(""));
    return expectExactText(first, steps.map(numbered), earlier);
  });
  const lane = (_, seed) => fc.assert(property, { seed, numRuns: numRuns / LANES });
  return Promise.all(Array.from({ length: LANES }, lane));
}
