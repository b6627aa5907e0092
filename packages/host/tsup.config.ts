import { bundling, library } from "../../tsup.base.ts";

export default library(
  { index: "src/index.ts", internal: "src/internal/index.ts", "internal/screens": "src/internal/screens.ts" },
  // Node cannot import xterm's named exports, and CommonJS cannot load the next two. shlex is slow to import.
  bundling(["@xterm/headless", "unbash", "get-east-asian-width", "shlex"]),
);
