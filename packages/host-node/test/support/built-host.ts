import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const cwd = fileURLToPath(new URL("../..", import.meta.url));

const imports = {
  module: `import { createNodeHost, createTerminalSupervisor } from "@pstdio/host-node";`,
  commonjs: `const { createNodeHost, createTerminalSupervisor } = require("@pstdio/host-node");`,
};

/** Runs the body of an async function under plain `node`, with the built package's exports in scope. */
export function startBuiltHost(body, format = "module") {
  const script = `${imports[format]}\n(async () => { ${body} })();`;
  const child = spawn(process.execPath, ["--expose-gc", `--input-type=${format}`, "-e", script], {
    cwd,
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let stdout = "";
  child.stdout.on("data", (data) => {
    stdout += data;
  });
  return { child, done: once(child, "close").then(([code]) => ({ code, stdout })) };
}
