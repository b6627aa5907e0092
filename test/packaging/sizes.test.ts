import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";

const RPC = 'export { createPeer, portTransport } from "@pstdio/rpc";';
const LAZY_ADDONS = ["@xterm/addon-search", "@xterm/addon-webgl"];

/** What a page loads at first for `contents` from the built packages, minified and gzipped, in kB of 1,000 bytes. */
async function weigh(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL("../../packages/ui-terminal", import.meta.url)) },
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "esm",
    splitting: true,
    outdir: "out",
    target: "es2022",
    external: ["react", ...LAZY_ADDONS],
  });
  const eager = new Set(["out/stdin.js"]);
  for (const file of eager) {
    expect(LAZY_ADDONS).not.toContain(file);
    for (const { path, kind } of metafile.outputs[file]?.imports ?? []) if (kind !== "dynamic-import") eager.add(path);
  }
  const loaded = outputFiles.filter(({ path }) => eager.has(`out/${basename(path)}`));
  return gzipSync(Buffer.concat(loaded.map(({ contents }) => contents)), { level: 9 }).length / 1000;
}

test.for([
  ["@pstdio/console-client", 6],
  ["@pstdio/sdk/extensions", 7],
])("%s with rpc weighs at most %d kB", async ([name, most], { annotate }) => {
  const size = await weigh(`export * from "${name}"; ${RPC}`);
  await annotate(`${size} kB`);
  expect(size).toBeLessThanOrEqual(most);
});

test("Terminal with rpc adds at most 35 kB to xterm, before what it loads lazily", async ({ annotate }) => {
  const xterm = await weigh('export { Terminal } from "@xterm/xterm";');
  const size = await weigh(`export { Terminal } from "@pstdio/ui/terminal"; ${RPC}`);
  await annotate(`${size} kB, of which xterm is ${xterm} kB`);
  expect(size - xterm).toBeLessThanOrEqual(35);
});
