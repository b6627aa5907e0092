import { bundling, library } from "../../tsup.base.ts";

export default library(
  { index: "src/index.ts", frame: "src/frame/index.ts", node: "src/node/index.ts" },
  // Both are CommonJS, and Node takes much longer to import that than to read the same code here.
  {
    ...bundling(["@msgpack/msgpack", "base64-js"]),
    // msgpack has an ESM build too, from which an app's bundler can drop what it does not use.
    esbuildOptions: (options) => Object.assign(options, { mainFields: ["module", "main"] }),
  },
);
