import { bundle } from "../../../../test/support/browser.ts";

/** For `serveFiles`: a page with a sandboxed frame, which runs a `script` of this folder under a strict policy. */
export async function sandboxedFrame(script, { width = 1200, height = 680, body = "" } = {}) {
  return {
    "/": {
      body: `<!doctype html><iframe sandbox="allow-scripts" src="/frame" width="${width}" height="${height}"></iframe>`,
    },
    "/frame": {
      body: `<!doctype html><meta charset="utf-8"><body>${body}<script src="/page.js"></script>`,
      headers: { "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'" },
    },
    "/page.js": { body: await bundle(new URL(script, import.meta.url)), type: "text/javascript" },
  };
}
