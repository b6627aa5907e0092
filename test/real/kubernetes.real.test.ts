import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { chromium } from "../support/browser.ts";
import { systemProgram } from "../support/system.ts";
import { condaPackage, debianPackage } from "./install.ts";

const unshare = systemProgram("unshare");

// Only root may map the range of ids that a container's terminal needs.
test.skipIf(!unshare || !chromium || process.getuid() !== 0)(
  "pods of a real cluster",
  { timeout: 3_000_000 },
  async () => {
    const folders = [];
    for (const name of ["kubernetes-server=1.34", "kubernetes-node=1.34", "kubernetes-client=1.34", "etcd"])
      folders.push(await condaPackage(name));
    for (const name of ["containerd", "runc", "busybox-static", "bash-static"]) {
      const unpacked = await debianPackage(name);
      folders.push(...["bin", "usr/bin", "usr/sbin"].map((folder) => join(unpacked, folder)));
    }
    const folder = mkdtempSync(join(tmpdir(), "cluster-"));
    onTestFinished(() => rmSync(folder, { recursive: true, force: true }));

    // The cluster has its own users, mounts, processes and network, and so all of it ends with this child.
    const inside = [unshare, "--net", "--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"];
    const script = fileURLToPath(new URL("kubernetes/cluster.mjs", import.meta.url));
    const handshake = 'echo >&3; read mapped; exec "$@"';
    const child = spawn(unshare, ["--user", "sh", "-c", handshake, "sh", ...inside, process.execPath, script], {
      cwd: folder,
      env: {
        ...process.env,
        PATH: `${folders.join(":")}:${process.env.PATH}:/usr/sbin`,
        TEST_CHROMIUM: chromium,
        TEST_PROGRAMS: folders.join(":"),
      },
      stdio: ["pipe", "inherit", "inherit", "pipe"],
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdio[3], "data");
    for (const map of ["uid_map", "gid_map"]) writeFileSync(`/proc/${child.pid}/${map}`, "0 0 65536");
    child.stdin.end("\n");
    expect(await once(child, "exit")).toEqual([0, null]);
  },
);
