import { library } from "../../tsup.base.ts";

export default library({
  index: "src/index.ts",
  schemas: "src/schemas/index.ts",
  "internal/screen": "src/internal/screen/index.ts",
  "internal/session": "src/internal/session/index.ts",
});
