import { execFileSync } from "node:child_process";
import { millisecondsOf } from "./measure.js";

export async function* suite() {
  const npm = (...args) => execFileSync("npm", args, { cwd: new URL("..", import.meta.url), stdio: "ignore" });
  npm("exec", "--", "turbo", "run", "bundle", "types", "typecheck");
  yield ["npm test, after a first build", "s", { pstdio: (await millisecondsOf(() => npm("test"))) / 1000 }];
}
