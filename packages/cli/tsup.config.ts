import { readFileSync, writeFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { licenceNotice } from "../../tsup.base.ts";

/** The libraries that are built into the command or its page, by the package that depends on them. */
const BUILT_IN = {
  cli: ["commander", "@commander-js/extra-typings", "env-paths", "react", "react-dom"],
  "host-node": ["comlink", "shlex"],
  rpc: ["@msgpack/msgpack", "base64-js"],
};
/** Our packages that have libraries built into them, and list the licences of those. */
const WITH_LIBRARIES = ["contract", "host", "ui-terminal"];

async function writeLicences(): Promise<void> {
  const notices = [
    ...Object.entries(BUILT_IN).flatMap(([owner, names]) => names.map((name) => licenceNotice(name, `../${owner}`))),
    ...WITH_LIBRARIES.map((owner) => readFileSync(`../${owner}/dist/THIRD-PARTY-LICENSES.txt`, "utf8")),
  ];
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join("\n\n"));
}

// The bundle's copy of host-node finds its native modules, the keeper and the screens' worker from `__filename`.
const AS_HOST_NODE = `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url);
const __filename = require.resolve("@pstdio/host-node");`;

// The two builds run at once and one's folder is inside the other's, so each cleans only its own files.
export default defineConfig([
  {
    entry: ["src/bin.ts"],
    format: "esm",
    target: "node20",
    removeNodeProtocol: false,
    // A short command spends most of its time on finding and parsing modules, so it carries its own copy of them.
    noExternal: [/^@pstdio\/(?!host\/internal\/screens)/],
    minify: true,
    banner: { js: AS_HOST_NODE },
    clean: ["!web/**"],
    onSuccess: writeLicences,
  },
  {
    entry: ["web/dashboard.tsx", "web/extension.tsx"],
    outDir: "dist/web",
    publicDir: "web/public",
    tsconfig: "web/tsconfig.json",
    // Classic scripts: a sandboxed frame's origin is opaque, so a module would need CORS.
    format: "iife",
    outExtension: () => ({ js: ".js" }),
    platform: "browser",
    target: "es2022",
    env: { NODE_ENV: "production" },
    minify: true,
  },
]);
