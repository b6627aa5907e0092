import { readFileSync, writeFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";
import { deferUnicodeProperties, licenceNotice } from "../../tsup.base.ts";
import { buildName } from "../host-node/src/keeper/build-name.ts";

/** The libraries that are built into the command or its page. */
const BUILT_IN = ["commander", "@commander-js/extra-typings", "env-paths", "react", "react-dom", "shlex"];
/** Our packages that have libraries built into them, and list the licences of those. host-node's list has the host's. */
const WITH_LIBRARIES = ["host-node", "sdk", "ui-terminal"];

async function writeLicences(): Promise<void> {
  const notices = [
    ...BUILT_IN.map((name) => licenceNotice(name)),
    ...WITH_LIBRARIES.map((owner) => readFileSync(`../${owner}/dist/THIRD-PARTY-LICENSES.txt`, "utf8")),
  ];
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join("\n\n"));
}

// The bundle's copy of host-node finds its native modules, the keeper and the screens' worker from `__filename`.
const AS_HOST_NODE = `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url);
const hostNode = { get file() { return require.resolve("@pstdio/host-node"); } };`;

/** Importing one of Node's modules reads all its exports, and reading some loads more modules. `require` reads none. */
const REQUIRE_BUILTINS: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "require-builtins",
  setup(build) {
    const namespace = "builtin";
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace } : { path, external: true },
    );
    build.onLoad({ filter: /^/, namespace }, ({ path }) => ({ contents: `module.exports = require("${path}");` }));
  },
};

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
    esbuildOptions: deferUnicodeProperties,
    esbuildPlugins: [REQUIRE_BUILTINS],
    define: { __filename: "hostNode.file", KEEPER_BUILD: JSON.stringify(buildName()) },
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
