import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { packages, root } from "../../../scripts/workspace.js";

/** The host's source from the top down. A file may import only from its own entry and from those after it. */
// biome-ignore format: one line for each folder
const LAYERS = [
  "index.ts", "internal/", "create-host.ts", "host.ts", "guest.ts",
  "api/",
  "keeper/",
  "registry/",
  "timeline/",
  "driver/turns/", "driver/driver.ts", "driver/input/", "driver/",
  "output/",
  "approvals/",
  "history/",
  "screen/",
  "adapter/",
  "shells/",
  "session/",
  "clock.ts", "logger.ts", "limits.ts", "share.ts",
];

/** Every source file of a package, by its path from `src`, with the text and the files that it imports, types included. */
function sourcesOf(folder) {
  const src = join(folder, "src");
  const files = readdirSync(src, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  return new Map(
    files.map((file) => {
      const text = readFileSync(join(src, file), "utf8");
      const specifiers = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
      const imports = specifiers.filter((name) => name.startsWith(".")).map((name) => join(dirname(file), name));
      return [file, { text, imports }];
    }),
  );
}

const host = sourcesOf(join(root, "packages/host"));
const layerOf = (file) => LAYERS.findIndex((layer) => file.startsWith(layer));
const filesWith = (pattern) => [...host].filter(([, { text }]) => pattern.test(text)).map(([file]) => file);

test("every file of the host has a layer, and imports only from below", () => {
  expect([...host.keys()].filter((file) => layerOf(file) === -1)).toEqual([]);
  const upward = [...host].flatMap(([file, { imports }]) =>
    imports.filter((target) => layerOf(target) < layerOf(file)).map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test.for([
  ["a Gate", /\bGate\b/, /^(api\/|guest\.ts)/],
  ["a Peer", /\bPeer\b/, /^(api\/|keeper\/|adapter\/|host\.ts)/],
  ["xterm's internals", /\b_core\b|\bcoreOf\b/, /^screen\/xterm\//],
])("%s stays in the layers that own it", ([, name, owners]) => {
  expect(filesWith(name)).not.toEqual([]);
  expect(filesWith(name).filter((file) => !owners.test(file))).toEqual([]);
});

test("in the driver, only the sampler, the wait and the input queue touch the clock", () => {
  const touching = filesWith(
    /\bclock\.|\bClock\b|\b(?:set(?:Timeout|Interval|Immediate)|nextTurn|performance|Date)\b|[ {]pause[ ,(]/,
  );
  expect(touching.filter((file) => file.startsWith("driver/")).sort()).toEqual([
    "driver/input/queue.ts",
    "driver/sampler.ts",
    "driver/until.ts",
  ]);
});

test("no source file outside the profiles names an agent, or goes by the name of a pager or a REPL", () => {
  const names = /\b(?:claude|codex|gemini|opencode)\b|["'`/|](?:less|more|python3?|irb|ipython)["'`/|]/i;
  const sources = packages.flatMap(({ folder }) => [...sourcesOf(folder)]);
  expect(sources.filter(([, { text }]) => names.test(text)).map(([file]) => file)).toEqual([]);
});

test.for(packages.map(({ folder }) => relative(root, folder)))("%s has no import circle", (folder) => {
  const sources = sourcesOf(join(root, folder));
  const cleared = new Set();
  function visit(file, path) {
    if (path.includes(file)) expect.fail([...path.slice(path.indexOf(file)), file].join(" imports "));
    if (cleared.has(file)) return;
    for (const target of sources.get(file)?.imports ?? []) visit(target, [...path, file]);
    cleared.add(file);
  }
  for (const file of sources.keys()) visit(file, []);
});

test("our packages depend on each other's exact version", () => {
  const ranges = packages.flatMap(({ manifest }) =>
    Object.entries(manifest.dependencies ?? {}).filter(([name]) => name.startsWith("@pstdio/")),
  );
  // pnpm publishes this range as the exact version.
  expect(new Set(ranges.map(([, range]) => range))).toEqual(new Set(["workspace:*"]));
});
