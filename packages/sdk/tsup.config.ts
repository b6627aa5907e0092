import { bundling, library } from "../../tsup.base.ts";

export default library(
  {
    index: "src/index.ts",
    terminal: "src/terminal/index.ts",
    extensions: "src/extensions/index.ts",
    "internal/shells": "src/internal/shells.ts",
  },
  bundling(["base64-js", "get-east-asian-width"]),
);
