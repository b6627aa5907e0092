import { library } from "../../tsup.base.ts";

export default library({"terminal":"src/terminal/index.ts","dom":"src/dom/index.ts"});
