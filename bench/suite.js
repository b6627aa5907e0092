import { execFileSync } from "node:child_process";
import { givenEnv, millisecondsOf } from "./measure.js";

export async function* suite() {
  // A failure's error then carries the standard error, which names the test. npm may need the user's certificates.
  const npm = (...args) =>
    execFileSync("npm", args, {
      cwd: new URL("..", import.meta.url),
      env: givenEnv,
      stdio: "pipe",
      maxBuffer: 2 ** 26,
    });
  npm("exec", "--", "turbo", "run", "bundle", "types", "typecheck");
  yield ["npm test, after a first build", "s", { pstdio: (await millisecondsOf(() => npm("test"))) / 1000 }];
}
