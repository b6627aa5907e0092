import { library } from "../../tsup.base.ts";

export default library({ index: "src/index.ts", conformance: "src/conformance/index.ts" });
