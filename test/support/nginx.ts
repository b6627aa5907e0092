import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { systemProgram } from "./system.ts";

export const nginx = systemProgram("nginx");

/** Starts nginx for the length of the test, with its defaults and this `location` block, and waits until it answers. */
export async function startNginx(address, location) {
  const folder = mkdtempSync(join(tmpdir(), "nginx-"));
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; events {}
    http { access_log off; ${folders.join(" ")}
      server { listen ${address}; ${location} } }`,
  );
  const child = spawn(nginx, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true });
  });
  await expect.poll(async () => (await fetch(`http://${address}/`)).headers.get("server")).toMatch(/^nginx/);
}
