import { bundling, library } from "../../tsup.base.ts";

export default library(
  {
    index: "src/index.ts",
    schemas: "src/schemas/index.ts",
    "internal/screen": "src/internal/screen/index.ts",
    "internal/session": "src/internal/session/index.ts",
  },
  // Of zod only a little is used, and only by hosts. CommonJS cannot load the other.
  // Its version is held at Unicode 15: the widths that 16 changed are not yet in most glibcs.
  bundling(["zod", "get-east-asian-width"]),
);
