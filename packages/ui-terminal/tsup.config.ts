import { writeFileSync } from "node:fs";
import { bundling, isForTypes, library, licenceNotice } from "../../tsup.base.ts";

const BUNDLED = [
  "@xterm/xterm",
  "@xterm/addon-fit",
  "@xterm/addon-search",
  "@xterm/addon-web-links",
  "@xterm/addon-webgl",
  "get-east-asian-width",
];

const modules = library(
  { terminal: "src/terminal/index.ts", dom: "src/dom/index.ts", jsdom: "src/jsdom.ts" },
  {
    // Node cannot import xterm's named exports, so its code is bundled. It is a dependency only for its types.
    ...bundling(BUNDLED),
    platform: "browser",
    // Only the set-up for jsdom imports these.
    external: ["node:util", "node:v8"],
  },
);

/** What the script takes in through our other packages, each with the package that depends on it. */
const INDIRECT = { "@msgpack/msgpack": "rpc", "base64-js": "rpc" };

async function writeIndirectLicences(): Promise<void> {
  const notices = Object.entries(INDIRECT).map(([name, owner]) => licenceNotice(name, `../${owner}`));
  writeFileSync("dist/global.LICENSES.txt", notices.join("\n\n"));
}

// One classic script with everything inside, for a page that has no bundler.
const script = library(
  { global: "src/global.ts" },
  {
    format: "iife",
    platform: "browser",
    noExternal: [/./],
    minify: true,
    outExtension: () => ({ js: ".js" }),
    onSuccess: writeIndirectLicences,
  },
);

// The script has no declarations.
export default isForTypes ? modules : [modules, script];
