import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root } from "../workspace.js";

const WANTED = `
  export { toJSONSchema } from "zod/mini";
  export * as limits from "./src/limits.ts";
  export { adapterMethods, farMethods, hostMethods, hostNotifications } from "./src/schemas/index.ts";
  export { INHERITED_VARIABLES, PERSONAL_VARIABLES } from "../host-node/src/pty/environment.ts";
  export { TOOLCHAIN_VARIABLES } from "../../internal/terminal-rules/src/session/toolchain-variables.ts";`;

/** The values that the reference lists. They are loaded from the source, because a build may be behind it. */
export function declarations(program) {
  const folder = mkdtempSync(join(tmpdir(), "pstdio-declarations-"));
  try {
    const outfile = join(folder, "declarations.cjs");
    buildSync({
      stdin: { contents: WANTED, resolveDir: join(root, "packages/contract") },
      alias: { "@pstdio/rpc": program.getCompilerOptions().paths["@pstdio/rpc"][0] },
      bundle: true,
      platform: "node",
      outfile,
    });
    return createRequire(import.meta.url)(outfile);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
