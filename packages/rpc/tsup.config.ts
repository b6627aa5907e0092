import { library } from "../../tsup.base.ts";

export default library({
  index: "src/index.ts",
  frame: "src/frame/index.ts",
  node: "src/node/index.ts",
});
