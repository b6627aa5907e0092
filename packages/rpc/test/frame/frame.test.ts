import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bundle, chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";

describe.skipIf(!chromium)("a sandboxed frame in Chromium", () => {
  let browser;
  let site;
  beforeAll(async () => {
    const script = async (name) => ({
      type: "text/javascript",
      body: await bundle(new URL(`fixtures/${name}.ts`, import.meta.url)),
    });
    const frame = { body: '<script src="/frame.js"></script>' };
    site = await serveFiles({
      "/": { body: '<body><script src="/page.js"></script>' },
      "/first": frame,
      "/second": frame,
      "/page.js": await script("page"),
      "/frame.js": await script("frame"),
    });
    browser = await launchBrowser();
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));

  async function load(src, options) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(site.origin);
    await page.evaluate(([src, options]) => window.load(src, options), [src, options]);
    const inFrame = (code) => page.frames()[1].evaluate(code);
    await expect.poll(() => inFrame(() => document.readyState === "complete" && "connect" in window)).toBe(true);
    return { page, inFrame, calls: () => page.evaluate(() => window.calls) };
  }

  test.each([false, true])("calls go both ways, with bytes (attached afterwards: %s)", async (attachLater) => {
    const { page, inFrame } = await load("/first#route", { attachLater });
    expect(await inFrame(async () => [await window.outcome, origin, location.hash])).toEqual([
      "connected",
      "null",
      "#route",
    ]);
    expect(await page.evaluate(async () => [...(await window.peer.call("echo", Uint8Array.of(0, 255)))])).toEqual([
      0, 255,
    ]);
  });

  test("the page's calls wait for a frame that connects late", async () => {
    const { page, inFrame } = await load("/first?late");
    await page.evaluate(() => void (window.early = window.peer.call("echo", [1])));
    await inFrame(() => window.connect());
    expect(await page.evaluate(() => window.early)).toEqual([1]);
  });

  describe.each(["", "?silent"])("with the query '%s'", (query) => {
    test.each([
      ["navigates", () => void setTimeout(() => location.assign("/second"))],
      ["reloads", () => void setTimeout(() => location.reload())],
      [
        "hands its nonce to the next document",
        () => void setTimeout(() => location.assign(`/second${location.search}`)),
      ],
    ])("a frame that %s loses its connection, and the page can load it afresh", async (_, leave) => {
      const { page, inFrame, calls } = await load(`/first${query}`);
      await inFrame(async () => void (window.isFirst = await window.outcome));
      await page.evaluate(() => void (window.pending = window.peer.call("wait").catch((error) => error.code)));
      await inFrame(leave);
      expect(await page.evaluate(() => window.pending)).toBe("closed");
      await expect.poll(() => inFrame(() => !window.isFirst && "outcome" in window)).toBe(true);
      expect(await calls()).toEqual(["/first"]);
      await page.evaluate(() => window.load("/first"));
      await expect.poll(calls).toEqual(["/first", "/first"]);
    });

    test("a frame that is removed, with the shadow host above it, loses its connection", async () => {
      const { page, inFrame } = await load(`/first${query}`);
      await inFrame(() => window.outcome);
      await page.evaluate(() => window.holder.remove());
      expect(await page.evaluate(async () => (await window.peer.closed).code)).toBe("closed");
    });
  });

  test("a document without the nonce cannot take an unused offer", async () => {
    const { page, inFrame, calls } = await load("/first?late");
    await inFrame(() => void setTimeout(() => location.assign("/second?pstdio-frame=guess")));
    expect(await page.evaluate(async () => (await window.peer.closed).message)).toBe("The frame has navigated");
    expect(await calls()).toEqual([]);
  });

  test("the calls of a reloaded frame fail instead of hanging", async () => {
    const { inFrame } = await load("/first");
    await inFrame(() => void setTimeout(() => location.reload()));
    await expect.poll(() => inFrame(() => window.outcome)).toBe("closed");
  });
});
