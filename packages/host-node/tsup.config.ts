import { bundling, library } from "../../tsup.base.ts";

export default library(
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
    "screen-worker": "src/screen/worker.ts",
  },
  {
    // Only the tools use it, and only a part of it.
    ...bundling(["zod"]),
    // The CommonJS build never reaches its `import.meta`.
    esbuildOptions: (options) => Object.assign(options, { logOverride: { "empty-import-meta": "silent" } }),
  },
);
