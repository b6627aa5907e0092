import { library } from "../../tsup.base.ts";

export default library({ index: "src/index.ts", extensions: "src/extensions/index.ts" });
