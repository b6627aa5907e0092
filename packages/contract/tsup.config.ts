import { bundling, library } from "../../tsup.base.ts";

// Of zod only a little is used, and only by hosts.
export default library({ index: "src/index.ts", schemas: "src/schemas/index.ts" }, bundling(["zod"]));
