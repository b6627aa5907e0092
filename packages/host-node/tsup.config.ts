import { bundling, deferUnicodeProperties, isForTypes, library } from "../../tsup.base.ts";

const modules = library(
  {
    index: "src/index.ts",
    ssh: "src/ssh/index.ts",
    kubernetes: "src/kubernetes/index.ts",
    serial: "src/serial/index.ts",
    sandbox: "src/sandbox/index.ts",
    tools: "src/tools/index.ts",
    vitest: "src/vitest/index.ts",
    "sandbox-adapter": "src/sandbox/main.ts",
    keeper: "src/keeper/main.ts",
    "internal/keeper-client": "src/internal/keeper-client.ts",
    "screen-worker": "src/screen/worker.ts",
  },
  {
    // Only the tools use zod, and only a part of it. The other two are CommonJS, which is slow to import.
    ...bundling(["zod", "comlink", "shlex"], ["host", "rpc"]),
    // The CommonJS build never reaches its `import.meta`.
    esbuildOptions(options) {
      deferUnicodeProperties(options);
      options.logOverride = { "empty-import-meta": "silent" };
    },
  },
);

// A host's first screen waits for its thread, which starts soonest from one CommonJS file with everything inside.
const thread = library(
  { "screen-thread": "src/screen/worker.ts" },
  { format: "cjs", noExternal: [/^(?!node:)/], minify: true },
);

// The two builds run at once, so the one that cleans the folder spares the file of the other.
export default isForTypes ? modules : [{ ...modules, clean: ["!screen-thread.cjs"] }, thread];
