import { library } from "../../tsup.base.ts";

export default library({
  index: "src/index.ts",
  frame: "src/frame/index.ts",
  node: "src/node/index.ts",
  "internal/async": "src/internal/async.ts",
  "internal/bytes": "src/internal/bytes.ts",
  "internal/errors": "src/internal/errors.ts",
  "internal/relay-stream": "src/internal/relay-stream.ts",
  "internal/silence": "src/internal/silence.ts",
});
