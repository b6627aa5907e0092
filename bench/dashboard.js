// The dashboard with many sessions and a long history, in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { localTerminal } from "@pstdio/host-node";
import { chromium } from "playwright-core";
import { folder, isInstalled, median, millisecondsOf, textFile } from "./measure.js";

const SESSIONS = 10_000;
const MEGABYTES = 50;
const bin = fileURLToPath(new URL("../packages/cli/dist/bin.js", import.meta.url));
const stateDir = join(folder, "state");

/** The sessions come from a device whose programs end at once, which writes the same files as real ones would. */
async function fillStore() {
  const open = async (_, output) => {
    setImmediate(() => output.end({ code: 0, signal: null }));
    return { write: async () => {}, close: async () => {} };
  };
  const quick = localTerminal({ stateDir, provider: { id: "local", capabilities: ["terminal", "programs"], open } });
  for (let job = 1; job < SESSIONS; job++)
    await (await quick.spawn("make", { args: [`job-${job}.`] })).waitFor({ exit: true });
  await quick.dispose();
  const terminal = localTerminal({ stateDir });
  const long = await terminal.spawn("sh", {
    name: "long",
    args: ["-c", `echo the needle; cat ${textFile(MEGABYTES).path}`],
  });
  await long.waitFor({ exit: true }, { timeoutMs: 600_000 });
  await terminal.dispose();
  return long.id;
}

/** Runs in the page. It keeps the longest time for which the page could not have drawn. */
function watchStalls() {
  window.longestStall = 0;
  let last = performance.now();
  setInterval(() => {
    window.longestStall = Math.max(window.longestStall, performance.now() - last);
    last = performance.now();
  }, 4);
}

export async function* dashboard() {
  const name = ["chromium-headless-shell", "chromium"].find(isInstalled);
  if (!name) return console.error("The dashboard is not measured, because Chromium is not installed.");
  const id = await fillStore();
  const browser = await chromium.launch({ executablePath: String(execFileSync("which", [name])).trim() });
  const server = spawn(process.execPath, [bin, "serve", "--port", "0", "--state-dir", stateDir]);
  try {
    const [link] = /http\S+/.exec(await once(server.stdout, "data"));
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const shows = (text) =>
      page.waitForFunction((text) => document.body.textContent.includes(text), text, { timeout: 0 });
    const first = await millisecondsOf(() => page.goto(`${link}&page=list`).then(() => shows("job-9999.")));
    yield ["The dashboard lists 10,000 sessions, straight after the server's start", "ms", { pstdio: first }];
    const [again, filtered] = [[], []];
    for (let round = 1; round <= 5; round++) {
      again.push(await millisecondsOf(() => page.reload().then(() => shows("job-9999."))));
      const search = page.getByLabel("Search sessions");
      await search.fill(`job-${round}`);
      filtered.push(await millisecondsOf(() => page.keyboard.type(".").then(() => shows(`job-${round}.`))));
    }
    yield ["The same on a reload", "ms", { pstdio: median(again) }];
    yield ["A key in its search, until the list has changed", "ms", { pstdio: median(filtered) }];

    await page.evaluate(watchStalls);
    await page.evaluate((hash) => (location.hash = hash), `session=${id}&page=history`);
    const read = await millisecondsOf(() =>
      page.locator("button:enabled", { hasText: "Download" }).waitFor({ timeout: 0 }),
    );
    const found = await millisecondsOf(() =>
      page
        .getByLabel("Search the history")
        .fill("the needle")
        .then(() => page.locator("mark").waitFor()),
    );
    yield [`It reads a history of ${MEGABYTES} MB`, "ms", { pstdio: read }];
    yield ["It searches that history", "ms", { pstdio: found }];
    yield ["The page's longest stall in both", "ms", { pstdio: await page.evaluate(() => window.longestStall) }];
  } finally {
    await browser.close();
    server.kill();
    await once(server, "exit");
  }
}
